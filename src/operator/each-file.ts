import { MoaiError } from '../errors.ts';

export type FileResult<T> = { readonly file: string } & (
  | { readonly value: T; readonly error?: undefined }
  | { readonly value?: undefined; readonly error: MoaiError }
);

/** One bad file among many does not hide the results of the others. */
export async function eachFile<T>(
  files: readonly string[],
  run: (file: string) => Promise<T>,
): Promise<FileResult<T>[]> {
  const results: FileResult<T>[] = [];
  for (const file of files) {
    try {
      results.push({ file, value: await run(file) });
    } catch (error) {
      if (!(error instanceof MoaiError)) throw error;
      results.push({ file, error });
    }
  }
  return results;
}
