import { importFolder } from '../../operator/import.ts';
import { plural } from '../../text/plural.ts';
import { warnOfFaults } from '../file-faults.ts';
import { type Flags, report } from '../output.ts';
import { withProject } from '../session.ts';

export const importSite = (folder: string, flags: Flags & { readonly type?: string }) =>
  withProject(async project => {
    const results = await importFolder(project, folder, flags.type);
    const count = (outcome: string) => results.filter(({ value }) => value?.outcome === outcome).length;
    report(
      flags,
      results.map(({ file, value, error }) => (error ? { file, error: error.message } : { file, ...value })),
      () => [
        ...results.map(
          ({ file, value }) => value && !('id' in value) && `${file}: skipped (${value.outcome})`,
        ),
        `Recorded ${plural(count('imported'), 'article')} as published. Nothing was sent.`,
        count('updated') > 0 && `Took the new text of ${plural(count('updated'), 'article')}.`,
        count('known') > 0 && `Knew ${plural(count('known'), 'article')} already.`,
        'To revise one, change a copy of it in drafts/ and run "moai submit" on that.',
      ],
    );
    process.exitCode = warnOfFaults(results);
  });
