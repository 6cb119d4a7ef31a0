// Word classes for the nudge's rules, as regular expressions over lower-case text with contractions spelled out.

export function anyOf(...wordings: readonly string[]): string {
  return `(?:${wordings.join("|")})`;
}

/** Up to `count` words of any kind, each with its space. It does not cross a comma. */
export function gap(count: number): string {
  return `(?:[^ ,]+ ){0,${count}}?`;
}

export const PROBLEM = anyOf(
  "bugs?|errors?|issues?|problems?|crash(?:es)?|failures?|exceptions?|warnings?|leaks?|symptoms?|glitch(?:es)?",
  "hangs?|freezes?|deadlocks?|segfaults?|panics?|timeouts?|flicker|flak(?:e|iness)|regression|race|lag|duplicates?",
  "conflicts?|cycle|loop|mismatch|typo|spike|outage|slowness|latency|overflow|jitter|noise|off-by-one|oom|npe",
  "(?:stack )?trace|traceback|[45]\\d\\ds?|[a-z]+(?:error|exception)",
);

/** Something going wrong, in any part of speech. */
export const FAILURE = anyOf(
  PROBLEM,
  "fail(?:s|ed|ing)?|crash(?:ed|ing)|break(?:s|ing)|broken?|throw(?:s|ing)|threw|error(?:ed|ing)|hanging|hung|frozen?",
  "freezing|leak(?:ed|ing)|tim(?:es|ed|ing) out|blow(?:s|ing) up|chok(?:es|ing)|dies|dying|stuck|stall(?:s|ing)",
  "wrong|incorrect|invalid|missing|blank|empty|red|slow|flaky|flicker(?:s|ing)|undefined|null|nan|corrupt(?:ed)?",
  "flaked|[45]\\d\\ding|dropp(?:ed|ing)|drops|lost|loses|ignor(?:es|ed|ing)|refuses|rejects|stale|unchanged|bad",
  "garbled|misaligned|overlap(?:s|ping)|overflow(?:s|ing)|(?:is|are) (?:off|down)|denied|refused|rejected|complain(?:s|ing)",
  "happen(?:s|ed|ing)|occur(?:s|red|ring)|reproduc(?:es?|ible)|repro(?:s)?|not (?:work|working|load|loading|compile|build|start|pass|passing)",
);

export const REMEDY = anyOf(
  "(?:hot)?fix(?:es)?|patch(?:es)?|workarounds?|changes?|edits?|solutions?|suggestions?|attempts?|approach|tweaks?",
  "updates?|upgrade|commit|diff|revert|rollback|restart|reboot|reinstall|rewrite|refactor|advice|version|guard|pr|idea|trick",
);

export const MENDS = anyOf(
  "help(?:s|ed|ing)?|fix(?:es|ed)?|solved?|resolved?|cured?|stop(?:ped)? (?:the|it|them)|prevent(?:ed)?|clear(?:ed)? (?:the|it)|improved?|matter(?:ed)?|stick|stuck|hold|held|address(?:ed)?",
  "do(?:ne)? (?:it|the trick|the job|anything|a thing|much)|change(?:d)? (?:anything|a thing|much)|cut it",
  "ma[kd]e (?:a|any|much) difference|ha(?:ve|d) any effect|(?:get|got) rid",
);
