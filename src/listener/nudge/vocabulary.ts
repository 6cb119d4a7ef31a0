import { anyOf } from "./matching.ts";

export const PROBLEM = anyOf(
  "bugs?|errors?|issues?|problems?|crash(?:es)?|failures?|exceptions?|warnings?|leaks?|symptoms?|glitch(?:es)?|faults?",
  "hangs?|freezes?|deadlocks?|segfaults?|panics?|timeouts?|flicker|flak(?:e|iness)|regression|race|lag|duplicates?",
  "conflicts?|cycle|loop|mismatch|typo|spikes?|outages?|slowness|slowdown|overflow|jitter|noise|off-by-one|oom|npe",
  "defects?|mistakes?|corruption|drift|stutter|trace(?:back)?|[45]\\d\\ds?|[a-z]+(?:error|exception)",
);

/** Something going wrong, in any part of speech. */
export const FAILURE = anyOf(
  PROBLEM,
  "fail(?:s|ed|ing)?|crash(?:ed|ing)|break(?:s|ing)|broken?|throw(?:s|ing)|threw|error(?:ed|ing)|hanging|hung|frozen?",
  "freezing|leak(?:ed|ing)|tim(?:es|ed|ing) out|blow(?:s|ing) up|chok(?:es|ing)|die[sd]?|dying|dead|stuck|stall(?:s|ed|ing)",
  "wrong|incorrect|invalid|missing|blank|empty|red|slow(?:er)?|flaky|flicker(?:s|ing)|undefined|null|nan|corrupt(?:ed)?",
  "flaked|[45]\\d\\ding|dropp(?:ed|ing)|drops|lost|loses|ignor(?:es|ed|ing)|skip(?:s|ped)|refus(?:es|ed|ing)|reject(?:s|ed|ing)|stale|bad",
  "garbled|mangle[sd]|mis(?:aligned|matched)|overlap(?:s|ping)|overflow(?:s|ing)|(?:is|are) (?:off|down)|denied|complain(?:s|ing)",
  "blurry|clipped|cut off|killed|locked|blocked|bounc(?:es|ing)|vanish(?:es|ing)|runs? out|out of (?:memory|order|sync)|twice",
  "happen(?:s|ed|ing)|occur(?:s|red|ring)|reproduces?|repros?|not (?:work|load|compil|build|start|pass)[a-z]*",
);

/** Names that can mean nothing but a remedy. */
export const FIX = anyOf(
  "(?:hot|bug)?fix(?:es)?|hack|patch(?:es)?|workarounds?|tweaks?|mitigations?|repairs?|remed(?:y|ies)|corrections?",
);

/** These mean one after "your" or "that". */
export const REMEDY = anyOf(
  FIX,
  "changes?|edits?|solutions?|suggestions?|attempts?|approach|updates?|upgrade|commit|diff|revert|rollback|restart",
  "reboot|reinstall|rewrite|refactor|advice|versions?|guard|pr|idea|trick|snippet|theory|optimi[sz]ation|adjustment",
);

/** What a remedy is meant to do, in any tense. */
export const CURE = anyOf(
  "help(?:s|ed|ing)?|fix(?:es|ed|ing)?|(?:re)?solve[sd]?|cure[sd]?|(?:sort|stop|clear)(?:p?ed|ping)? (?:the|it|them)|prevent(?:ed)?|silenced?",
  "improved?|matter(?:ed)?|stick|stuck|hold(?:ing)?|held|address(?:ed)?|eliminated?|budged?",
  "do(?:ne)? (?:it|the trick|the job|anything|a thing|much)|changed? (?:anything|a thing|much)|cut it|go(?:ne)? away",
  "ma[kd]e (?:a|any|much) difference|ha(?:ve|d) (?:any|much) (?:effect|impact)|(?:get|got|gotten) rid",
);

export const PAST = anyOf(
  "(?!need |feed |speed |seed |embed |proceed )[a-z-]{2,}ed",
  "did|made|put|set|gave|sent|took|(?:re)?wrote|(?:re)?ran|undid|redid|threw|went|rebuilt|reset|bought|left",
);

/** Words that show a statement: a verb that has a subject, or the "still" before one. */
export const FINITE = "is|are|am|was|were|did|does|has|had|still|keeps|came|fails|crashes|persists|remains";
