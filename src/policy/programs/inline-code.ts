import { childOf, nested, type Scope, touch } from '../shell/scope.ts';
import { downloaded } from '../trace.ts';

// A list's `.append(x)` changes no file. A library's `.append('path', text)` and a path's `->append(text)` do.
const changes =
  /write(?<!std(?:out|err)\.write)|(?<!\.)append|append(?!\()|append\(\s*['"`][^'"`]*['"`]\s*,|unlink|remove|rename|os\.replace|trunc|copy|move|chmod|link|mkdir|dump\(|delete|attach|\brm|\bcp|['"][wax]b?\+?['"]|['"]r\+|>\s*"|['"]>/i;
const looks = /read|require|open|load|exists|stat|list|glob|import|getline/i;
const startsProgram =
  /\b(?:system|popen|exec(?:File)?(?:Sync)?|spawn(?:Sync)?|subprocess\.\w+)(?:\s?\(|\s(?=['"]))([^)\n]{1,500})/g;

const stringsIn = (code: string) =>
  Array.from(code.matchAll(/(['"`])((?:(?!\1).){0,1000})\1/g), ([, , text = '']) => text);

/** Code in another language is not understood. The paths that it quotes and the commands that it starts are noted. */
export function followInlineCode(code: string, args: readonly string[], scope: Scope): undefined {
  const { trace, followText } = scope.shell;
  if (code.trimStart().startsWith(downloaded)) trace.signs.add('runs-download');
  const pieces = code.split(/['"`]/).slice(1, -1);
  const paths = [...new Set([...pieces, ...args])]
    .filter(piece => /^>{0,2}[^\s(),;]{2,500}$/.test(piece))
    .map(piece => piece.replace(/^>+/, '').replace(/^~(?=\/)/, trace.context.home));
  touch(scope, 'read', paths, { guessed: true });
  if (changes.test(code) || !looks.test(code)) {
    // A path may be put together from its parts, so the folders that hold moai's files count whole.
    const isHolder = (path: string) => /^\.?\/?\.(moai|claude)\/?$/i.test(path);
    touch(scope, 'write', paths, { guessed: true, doubtful: !changes.test(code) });
    touch(scope, 'write', paths.filter(isHolder), { guessed: true, deep: true, doubtful: true });
  }
  for (const [, call = ''] of code.matchAll(/\b(?:rmtree|rmSync|rm_rf)\(([^),\n]{1,500})/g))
    touch(
      scope,
      'remove',
      stringsIn(call)
        .slice(0, 1)
        .map(path => path.replace(/^~/, trace.context.home)),
      { deep: true },
    );
  for (const [, call = ''] of code.matchAll(startsProgram))
    nested(scope, () => followText(stringsIn(call).join(' '), childOf(scope)));
}
