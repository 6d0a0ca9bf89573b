import { put } from './scratch.ts';

const words =
  `the a of to in that for with on as by build cache test release server client request answer queue
worker disk network latency memory index query table page image draft review team change branch commit deploy measure
reduce avoid keep start finish read write compare fail retry wait small large slow quick first last every other
because when after before while each some most yet rarely often our their new old plain shared local remote`.split(
    /\s+/,
  );

const japaneseWords =
  `ビルドの キャッシュを テストが サーバーに 依存関係は 設定ファイルで 計測した 結果を チームで 共有し 毎回 少しずつ
遅くなる 原因を 調べると 差分だけ 保存して 再利用できる ため 待ち時間が 短く なり レビューも 早く 終わる 一方で メモリの
使用量と ディスクへの 書き込みは 増える 場合が あり（約２倍） 「失敗」した ジョブから 順に 実行 CI API`.split(
    /\s+/,
  );

const languages = {
  en: { words, space: ' ', stop: '.' },
  ja: { words: japaneseWords, space: '', stop: 'します。' },
};

function writerOf(seed: number, language: keyof typeof languages) {
  const { words, space, stop } = languages[language];
  let state = seed * 7919 + 17;
  const next = (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const phrase = (length: number) => Array.from({ length }, () => words[next(words.length)]).join(space);
  const sentence = () => phrase(8 + next(10)).replace(/^./, letter => letter.toUpperCase()) + stop;
  return { next, phrase, sentence };
}

/** An article with code, links and lists, of at least this many bytes. Odd seeds give Japanese. */
export function technicalArticleOf(seed: number, bytes: number): string {
  const { next, phrase, sentence } = writerOf(seed, seed % 2 === 0 ? 'en' : 'ja');
  const code = () => `const step${next(99)} = await cache.read('key-${next(999)}', { retries: ${next(9)} });`;
  const link = () => `[${phrase(2)}](https://example.com/docs/${next(999)})`;
  const lines = (line: () => string) => Array.from({ length: 3 + next(3) }, line).join('\n');
  const blocks = [
    () => `## ${phrase(3)}`,
    () => `${sentence()} ${sentence()} ${sentence()}`,
    () => `${sentence()} ${link()} ${sentence()} \`npm run step${next(99)}\` ${sentence()}`,
    () => `${sentence()} **${phrase(2)}** ${sentence()}`,
    () => lines(() => `- ${phrase(6)}`),
    () => `\`\`\`js\n${lines(code)}\n\`\`\``,
  ];
  let text = `---\ntitle: Notes on ${phrase(4)}\ntags: [build, cache]\n---\n`;
  for (let size = 0; size < bytes; ) {
    const block = `\n${blocks[next(blocks.length)]?.()}\n`;
    size += Buffer.byteLength(block);
    text += block;
  }
  return text;
}

/** An article of about this many bytes. Each seed gives another text. */
export function articleOf(seed: number, bytes: number): string {
  const { next, phrase, sentence } = writerOf(seed, 'en');
  let text = `---\ntitle: Notes on ${phrase(4)}\n---\n`;
  while (text.length < bytes) {
    text += `\n${next(5) === 0 ? `## ${phrase(3)}` : Array.from({ length: 2 + next(3) }, sentence).join(' ')}\n`;
  }
  return `${text.slice(0, bytes - 2).trimEnd()}.\n`;
}

/** Writes a draft and its metadata, and returns the draft's path. */
export function putDraft(root: string, seed: number, text = articleOf(seed, 3400)): string {
  put(
    root,
    `drafts/${seed}.meta.yaml`,
    'hypothesis: Engineers who read this will measure their own builds.\n',
  );
  return put(root, `drafts/${seed}.md`, text);
}
