/** What a stretch of talk is about, whatever its script. */
export interface Content {
  /** Its distinct words, less function words and endings. */
  readonly words: ReadonlySet<string>;
  /** Each number, literal or quoted word, with the words that it follows. */
  readonly values: readonly { readonly name: string; readonly value: string }[];
}

const FUNCTION_WORDS = new Set(
  `a about actually again all also am an and any are as at be because been before being but by can could d did didn do
   does doesn don each for from get gets had has have he her here him his how i if in into is isn it its just let like ll
   m maybe me might more must my no not now of off ok okay on once one only or other our out over re really s said same
   see she should so some still such t than that the their them then there these they this those to too up us ve very
   was we well were what when where which while who why will with would you your
   al como con de del el en es la las lo los para pero por que se su un una y da do em não o os um uma
   au ce dans des du elle est et il je l le les ne pas pour qui sur une
   aber auf das dass dem den der die ein eine ich ist mit nicht und von wenn wird zu
   che di e gli ha i in ma non per si sono
   और का कि की के को तो नहीं ने पर फिर भी में यह वह उसे से है हैं
   أن إلى ثم على عن في لا ما من هذا هذه هو هي و
   그 그래서 그리고 다시 이 즉 ที่ และ แล้ว ใน ของ ไม่ เป็น จะ ได้
   а в и из к как на не но по с то что это я
   的 了 是 在 我 我们 它 这 这个 那 和 就 都 也 但 但是 所以 因为 然后 一个 会 被 把 时`.split(/\s+/),
);

const LITERAL =
  /^(?:-?\p{N}.*|true|false|null|nil|none|undefined|nan|empty|zero|two|three|four|five|six|seven|eight|nine|ten)$/u;
/** "1." and "Attempt 2:" number what is said, and are not part of it. */
const NUMBERING = /^[ \t]*(?:\d{1,3}[.)]|\p{L}{1,12} \d{1,3}:)[ \t]/gmu;
const QUOTED_WORD = /(?<=["“「]|(?<!\p{L})['‘])[\p{L}\p{N}_]{1,40}(?=["”」'’])/gu;
const TOKEN = /(?<![\p{L}\p{N}])-?\p{N}+(?:[.,]\p{N}+)*(?![\p{L}\p{N}])|[\p{L}\p{N}][\p{L}\p{N}\p{M}_]{0,199}/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const JAPANESE_PARTICLE = /^\p{sc=Hiragana}{1,3}$/u;

// A fixed locale, so that the same input gives the same words on every machine.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

export function contentOf(text: string): Content {
  const plain = text.normalize("NFKC").toLowerCase().replace(NUMBERING, "");
  const quoted = new Set(plain.match(QUOTED_WORD));
  const tokens = (plain.match(TOKEN) ?? []).flatMap((token) =>
    UNSPACED.test(token) ? Array.from(segmenter.segment(token), ({ segment }) => segment) : [token],
  );
  // In `i = 2`, "i" is a name. And talk that is all function words can still be repeated.
  const values: { name: string; value: string }[] = [];
  let name: string[] = [];
  for (const token of tokens) {
    if (LITERAL.test(token) || quoted.has(token)) {
      values.push({ name: name.join(" "), value: token });
      name = [];
    } else if (token.length === 1 || !FUNCTION_WORDS.has(token)) name = [...name.slice(-1), token];
  }
  const telling = tokens.filter((token) => !FUNCTION_WORDS.has(token) && !JAPANESE_PARTICLE.test(token));
  return { words: new Set((telling.length > 0 ? telling : tokens).map(stem)), values };
}

/** Cyrillic, Greek and Korean words change their endings so freely that only their start is compared. */
function stem(word: string): string {
  if (/^[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word)) return word.slice(0, Math.min(5, Math.max(3, word.length - 1)));
  if (/^\p{sc=Hangul}/u.test(word)) return word.slice(0, 2);
  return word.replace(/(?<=[a-z]{3})(?:ing|ed|es|e|(?<!s)s)$/, "");
}
