hypothesis: フォームを作る開発者は、症状から始まる記事のほうが、仕様の説明から始まる記事より最後まで読む。
experiment:
  opening: problem-first
sources:
  - https://developer.mozilla.org/ja/docs/Web/JavaScript/Reference/Global_Objects/Intl/Segmenter
