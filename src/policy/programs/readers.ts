import { names, readFlags } from '../flags.ts';
import { absolute, exists } from '../locate.ts';
import { contentOf, type Handler, inputOf, type Scope, touch } from '../shell/scope.ts';
import { downloaded, isKnown, unknown } from '../trace.ts';
import { followInlineCode } from './inline-code.ts';

const cat: Handler = (args, scope) => {
  const files = readFlags(args).operands;
  touch(scope, 'read', files);
  return files.length > 0 ? files.map(file => contentOf(scope, file) ?? unknown).join('') : inputOf(scope);
};

/** Prints some of its lines, so all of them stand for its output. */
const filter =
  (valued: string): Handler =>
  (args, scope) => {
    const flags = readFlags(args, valued);
    touch(scope, 'write', flags.values('-o --output'));
    return cat(['--', ...flags.operands], scope);
  };

const searchValued = '-e -f -m -A -B -C --regexp --file --include --exclude-dir --exclude-from --max-count';
// Not for ag, whose `--after` needs no value and would be taken for an abbreviation.
const contextValued = '--after-context --before-context';
const grepValued = `${searchValued} ${contextValued}`;
const agValued = `${searchValued} -g -t -T -r --glob --iglob --type`;
const ripgrepValued = `${agValued} ${contextValued} -M -j --color --context --type-not --max-depth --max-columns --max-filesize --replace --threads --sort`;

const search =
  (valued: string, alwaysDeep: boolean): Handler =>
  (args, scope) => {
    const flags = readFlags(args, valued);
    const files = flags.operands.slice(
      flags.has('-e -f --regexp --file') || args.includes('--files') ? 0 : 1,
    );
    const deep = alwaysDeep || flags.has('-r -R --recursive');
    const listsFiles = flags.has('-l -L --files-with-matches');
    const named = flags.values('--include -g --glob').filter(glob => !glob.startsWith('!'));
    if (!flags.has('-q -c --quiet --count') && !listsFiles)
      touch(
        scope,
        'read',
        [...files, ...flags.values('-f --file'), ...named.map(glob => glob.replace(/\*$/, ''))],
        { deep },
      );
    if (listsFiles && files.length > 0)
      return files.map(file => (deep ? `${file}/${unknown}` : file)).join('\n');
    return files.length === 0 && !listsFiles && !flags.has('-o') ? inputOf(scope) : undefined;
  };

const sed: Handler = (args, scope) => {
  // `-i` may have a suffix joined to it, so it is the last flag of its bundle.
  const plain = args.map(arg => arg.replace(/^(-[nErsuz]*[iI]).*/, '$1')).filter(arg => arg !== '');
  const flags = readFlags(plain, '-e -f -l --expression --file');
  const inline = flags.has('-e -f --expression --file') ? 0 : 1;
  const files = flags.operands.slice(inline);
  touch(scope, flags.has('-i -I --in-place') ? 'write' : 'read', files);
  for (const script of [...flags.operands.slice(0, inline), ...flags.values('-e --expression')]) {
    for (const [, verb, file = ''] of script.matchAll(/(?:^|[;\n/|#$\d{])[gp]{0,2} ?([wWrR]) +(\S+)$/gm))
      touch(scope, verb?.toLowerCase() === 'w' ? 'write' : 'read', [file], { guessed: true });
  }
  return undefined;
};

const awk: Handler = (args, scope) => {
  const flags = readFlags(args, '-F -v -f -i --include');
  const inline = flags.has('-f') ? 0 : 1;
  const [code = ''] = flags.operands.slice(0, inline);
  if (/>\s*"|system|getline/.test(code)) followInlineCode(code, [], scope);
  return touch(
    scope,
    flags.values('-i --include').includes('inplace') ? 'write' : 'read',
    flags.operands.slice(inline),
  );
};

/** jq's `--arg NAME VALUE` has two values, neither of which is the filter or a file. */
function withoutVariables(args: readonly string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--') return kept.concat(args.slice(at));
    if (arg === '--arg' || arg === '--argjson') at += 2;
    else kept.push(arg);
  }
  return kept;
}

/** With `filterIsOptional`, as for yq, the first operand may be a file. */
const query =
  (filterIsOptional: boolean): Handler =>
  (args, scope) => {
    const flags = readFlags(withoutVariables(args), '-o --indent --output-format');
    const inPlace = flags.has('-i --inplace --in-place');
    const [first = '.', ...files] = flags.operands.filter(each => !/^(e|eval)$/.test(each));
    // A filter such as `.env` looks like a file, but comes before the files.
    const mayBeFile = filterIsOptional && first !== '.' && (inPlace || files.length === 0);
    const isThere = () =>
      isKnown(first) ? exists(absolute(scope.cwd, first), scope.shell.trace.context) : files.length === 0;
    const isFile = flags.has('-f --from-file') || (mayBeFile && isThere());
    return touch(scope, inPlace ? 'write' : 'read', isFile ? [first, ...files] : files);
  };

const download =
  (outputs: string, folders: string): Handler =>
  (args, scope) => {
    const uploads = '-T --upload-file -K --post-file --body-file';
    const flags = readFlags(args, `${outputs} ${folders} ${uploads} -H -X -u -d -F -A -w`);
    const sent = args.flatMap(
      arg => /^(?:[^@\s]*=|-\w|\w*)[@<]([^;]+)|^file:\/\/(.+)/.exec(arg)?.slice(1) ?? [],
    );
    touch(scope, 'read', [...flags.values(uploads), ...sent.filter(Boolean)]);
    const saved = flags.values(outputs).filter(name => name !== '-');
    touch(scope, 'write', [...saved, ...flags.values(folders)]);
    const keepsName = outputs.includes('-O') ? !flags.has(outputs) : flags.has('-O --remote-name');
    const remote = keepsName ? flags.operands.map(url => url.slice(url.lastIndexOf('/') + 1)) : [];
    touch(
      scope,
      'write',
      remote.map(name => `${flags.values(folders)[0] ?? '.'}/${name}`),
    );
    for (const name of [...saved, ...remote]) scope.shell.files.set(absolute(scope.cwd, name), unknown);
    return downloaded;
  };

/** Programs that show or send what is in a file. */
export const readers: Record<string, Handler> = {
  'cat tac': cat,
  'head tail': filter('-n -c'),
  sort: filter('-k -t -o --output'),
  uniq: (args, scope) => {
    const files = readFlags(args, '-f -s -w').operands;
    touch(scope, 'write', files.slice(1));
    return cat(files.slice(0, 1), scope);
  },
  'grep egrep fgrep zgrep': search(grepValued, false),
  rg: search(ripgrepValued, true),
  'ag ack': search(agValued, true),
  'sed gsed': sed,
  'awk gawk mawk nawk': awk,
  jq: query(false),
  yq: query(true),
  curl: download('-o --output -D --dump-header', '--output-dir'),
  wget: download('-O --output-document', '-P --directory-prefix'),
  diff: (args, scope) => touch(scope, 'read', readFlags(args, '-x -I --exclude').operands),
  'less more bat nl rev od xxd hexdump strings base64 base32 cut paste fold column cmp comm join zcat pr': (
    args,
    scope,
  ) => touch(scope, 'read', readFlags(args).operands),
};

const fetchers = names('http https xh aria2c fetch nc ncat');

/** A program that moai does not know may read any file that it is given, and writes those that its flags say. */
export function followOther(program: string, args: readonly string[], scope: Scope): string | undefined {
  const prose = '-m --message --title --body --env-file --exclude --ignore --ignore-pattern';
  const outputs = '-o -out --output --outfile --out-file --outdir --out-dir --outDir --output-file';
  const flags = readFlags(args, `${prose} ${outputs}`);
  const paths = flags.operands.filter(operand => operand.length < 1024 && !/\s/.test(operand));
  touch(scope, 'read', paths, { doubtful: true });
  touch(scope, 'write', flags.values(outputs), { guessed: true });
  if (
    flags.has('--write --fix --in-place --inplace') ||
    (/fmt$|format$|^prettier$/.test(program) && flags.has('-w -i'))
  )
    touch(scope, 'write', paths, { guessed: true });
  return fetchers.has(program) ? downloaded : undefined;
}
