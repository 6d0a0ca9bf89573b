import * as z from 'zod';
import { pacing } from './destination-pacing.ts';

/** A user's name alone is no secret to SSH. Over HTTP it is often the token itself. */
export const holdsCredentials = (url: string): boolean =>
  /^(?:https?:\/\/[^/]*@|[\w+]+:\/\/[^/]*:[^/]*@)/i.test(url);

export const useCredentialHelper = "Take them out, and use git's credential helper or an SSH key.";

const word = () => z.string().trim().min(1);

const options = () =>
  z.strictObject({
    to: z.literal('git'),
    /** The name of one of the project's remotes, a URL, or the path of a repository. */
    remote: word()
      .refine(remote => !/^-|^\w+::/.test(remote), 'Name a remote, such as origin, or give its address.')
      .default('origin'),
    branch: z
      .string('Name the branch that the site is built from, such as "branch: main".')
      .trim()
      .regex(/^(?![-/.]|.*(?:\.\.|\/\/|@\{))[^\s~^:?*[\\]+$/, 'Name a branch, such as main.'),
    /** The articles' folder, from the top of the repository. */
    path: word()
      .transform(path => path.replace(/^(?:\.\/)+|\/+$/g, ''))
      .refine(
        path => path.split('/').every(part => /^[^.~\\]/.test(part)) && !/^rubrics(?:\/|$)/i.test(path),
        "Name the articles' folder inside the repository, such as articles or content/posts.",
      ),
    ...pacing(),
  });

// A fault in `remote` itself would be reported with its value.
export const gitSchema = () =>
  options().refine(
    ({ remote }) => !holdsCredentials(remote),
    `The remote's address holds credentials. ${useCredentialHelper}`,
  );
