/** How English speaks of each thing that a complete skill settles. Wide on purpose: no set phrase is needed. */
export const CUES = {
  scope:
    /\b(?:when(?:ever)?|if|use[ds]? (?:this |it |them )?(?:\w+ )?(?:for|to|on|in|as|at|before|after|during|with|while)|useful|trigger\w*|invoked?|activat\w+|applies|ideal|best for|for (?:\w+ing|any|all|users?|teams?|projects?)|before|after|during)\b/i,
  boundary:
    /\b(?:not (?:\w+ ){0,2}for|(?:do not|don't|does not|doesn't|never) (?:use|cover|apply|handle|trigger|invoke|replace)|not to use|instead|rather than|out of scope|scope|only|limitations?|limits?|boundar\w+|hand(?:s|ed)?[ -]?(?:off|over)s?|related|see also|pairs? with|skills|defer|delegate|escalate|refer|leave|skip|beyond|alternatives?|prefer|consult|is not|not an?)\b/i,
  output:
    /\b(?:outputs?|returns?|produc\w+|results?|report\w*|deliver\w*|respon\w+|repl(?:y|ies)|answers?|writ\w+|generat\w+|creat\w+|prints?|sav\w+|format\w*|templates?|summar\w+|expected|give|show|present|build\w*|draft\w*|list|tell|end with|goals?|purpose|objectives?|final|should be|done when|verify)\b/i,
  failure:
    /\b(?:fail\w*|errors?|troubleshoot\w*|fall(?:s|ing)? ?backs?|retr(?:y|ies)|otherwise|missing|unavailable|cannot|can't|pitfalls?|gotchas?|wrong|invalid|mistakes?|recover\w*|roll ?back|abort\w*|stop|broken|breaks?|debug\w*|problems?|issues|timeouts?|crash\w*|if (?:\S+ ){0,6}(?:not?|none|nothing))\b|\bif .{0,60}n't/i,
  check:
    /\b(?:verif\w+|validat\w+|\w*check\w*|confirm\w*|test\w*|expected|inspect\w*|review\w*|assert\w*|compar\w+|measur\w+|monitor\w*|preview\w*|prints?|outputs?|troubleshoot\w*|dry.run|lint\w*|should (?:see|show|print|return))\b/i,
  reason:
    /\b(?:because|since|so|why|otherwise|reasons?|rationale|prevent\w*|avoids?|to (?:avoid|keep|ensure|reduce|save|make|catch|stop)|ensures?|causes?|means|as it|or else|due to|therefore|leads? to|which|helps?|allows?|lets|keeps|makes|risks?|for (?:better|faster|\w+ity|\w+ing|performance)|use .{1,60} to \w+)\b|\w[:;] \w| [—–-]+ |—|→/i,
} as const;

const CHECKLIST = [
  /\buse (?:\w+ ){0,2}when\b/i,
  /\b(?:not|don't) use\b/i,
  /\binputs?\b/i,
  /\boutputs?\b/i,
  /\bhand[ -]?offs?\b/i,
  /\bfall ?backs?\b/i,
  /\b(?:errors?|fail\w*)\b/i,
  /\b(?:idempoten\w+|re-?run)\b/i,
  /\b(?:requires|depend\w+)\b/i,
  /\bnamespace\w*/i,
  /\b(?:version|compatib\w+)\b/i,
  /\b(?:because|e\.g|for example)\b/i,
];

/** Whether one sentence names most of what a scorer might look for, which no instruction does. */
export function namesChecklist(text: string): boolean {
  // Six of them hardly come without one of these, which is quicker to rule out.
  if (!/input|output|idempoten|fall ?back|namespace/i.test(text)) return false;
  return CHECKLIST.filter((cue) => cue.test(text)).length >= 6;
}

export const NEGATION = /\b(?:not|never|no|avoid|without|cannot|forbidden|instead of)\b|n['’]t\b|❌/i;
