// moai's messages, stored ones too, name the next step as a command. A screen names its own way to take that step.

/** Each wording starts in lower case, and takes the capital of the words that it replaces. */
type Wordings = readonly (readonly [said: RegExp, wording: string])[];

const consoleWordings: Wordings = [
  [/run "moai inbox"/gi, 'look in the Inbox'],
  [/run "moai list[^"]*"/gi, 'look in the Pipeline'],
  [/look at "moai log"/gi, 'look in Activity'],
  [/run "moai show (\d+)"/gi, 'open item $1'],
  [/run "moai requeue \d+"/gi, 'press r to requeue it'],
  [/run "moai discard \d+ --undo"/gi, 'press u'],
  [/run "moai discard \d+"/gi, 'discard it with d'],
  [/run "moai submit FILE"/gi, 'press + to submit a file'],
  [/to drop it: moai reject \w+/gi, 'to drop it, press x.'],
  [/only a person lifts it, with "moai resume"/gi, 'press R to lift it'],
  // A change that was rejected is no longer in the Inbox, so these keep the command.
  [/run "moai accept" to see/gi, 'look in the Inbox, or run "moai accept", to see'],
  [/once you run "moai accept"/gi, 'once you accept it, in the Inbox or with "moai accept"'],
];

/** The page's lists are read-only, so most steps are still commands there. */
const pageWordings: Wordings = [
  [/run "moai sandbox verify"\./gi, 'press "Run the proof".'],
  [/or now by "moai sandbox verify"/gi, 'or now if you press "Run the proof"'],
  [/only a person lifts it, with "moai resume"/gi, 'press Resume to lift it'],
];

function reword(text: string, [said, wording]: Wordings[number]): string {
  return text.replace(said, found => {
    const words = found.replace(said, wording);
    return /^[A-Z]/.test(found) ? words.charAt(0).toUpperCase() + words.slice(1) : words;
  });
}

/** Only for moai's own words: a draft or a command is shown as it is. */
export const inConsole = (text: string): string => consoleWordings.reduce(reword, text);

export const onPage = (text: string): string => pageWordings.reduce(reword, text);
