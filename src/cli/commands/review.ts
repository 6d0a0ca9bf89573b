import { reviewFile } from '../../operator/review-file.ts';
import { formatVerdict } from '../../review/critic/format-verdict.ts';
import { type Flags, report, warn } from '../output.ts';
import { withProject } from '../session.ts';
import { stopSignal } from '../stop-signal.ts';

const exitCodes = { PASS: 0, FAIL: 1, ERROR: 3 } as const;

export const review = (file: string, flags: Flags & { readonly type?: string }) =>
  withProject(async project => {
    if (process.stderr.isTTY) warn(`Reviewing ${file} ...`);
    const review = await reviewFile(project, file, flags.type, stopSignal());
    if (review.unaccepted)
      warn(
        `It is judged by a change to ${review.unaccepted.join(', ')} that is not accepted. The pipeline uses it after "moai accept".`,
      );
    if (review.result === 'ERROR') warn(`moai: ${review.error}`);
    report(flags, review, () => [
      review.result !== 'ERROR' && formatVerdict(review.result, review.findings).trimEnd(),
    ]);
    process.exitCode = exitCodes[review.result];
  });
