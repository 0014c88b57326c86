export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The words of grammar by which English is told. */
export const ENGLISH_MARKERS = wordSet(`
  the and with when that this you your from are not it its if each which they their should must never always before
  into what how any by or be for of to
`);

/** The smallest of them, which no English sentence goes long without. */
export const JOINING_WORDS = wordSet(
  'the a an to of and or in on for is are be with that as by at it if when not you so than',
);

/**
 * English words that fit instructions on any subject, and so show nothing about one: the vocabulary of requests,
 * of praise, and of talk about instructions themselves.
 */
export const GENERIC_WORDS = wordSet(`
  able accordingly accuracy accurate action actual add additional advice again agent ai aim alternative anything apply
  approach appropriate area ask aspect assertion assist assistance assistant assumption attention available avoid
  aware bad basic begin behave behavior behaviour best better boundary call care careful case certain check clarity
  claude clean clear common communicate compatibility compatible complete comprehensive concise condition configure
  confirm consider consistency consistent contain content context continue correct cover create critical crucial
  current data day deliver depend dependency describe description detail different diligent done double dummy easy
  edge effect effective efficient effort empty end ensure error essential everything example excellence excellent
  execute exist expect expert explain explicit extra fail failure fall fallback file final finally find finish first
  focus follow further general generate get give global go goal good graceful great guidance guide guideline hand
  handle handoff hello help helpful high huge ideal idempotency idempotent important improve include information input
  instead instruction invalid issue item job judgment keep key kind know large last let level like logical look lot
  made maintain maintainable make malformed manner matter meet mention methodical mind minimal misc miscellaneous miss
  multiple name namespace necessary need new next note number ok okay ones operation optimal option order organize
  otherwise outcome output overall overlook overview part pass pay perfect perform place plan point possible potential
  powerful practice precise present prevent principle problem proceed process produce professional prompt proper
  provide purpose put quality question quick range read ready real reason relate relevant reliable rely remember reply
  report request require requirement rerun respond response result return right robust rule run safe sample satisfy
  say scope seamless second section see set several show side simple situation skill smart something specific standard
  start state stay step straight strive structure stuff success successful suitable support sure systematic take task
  tell thing think third thorough thoughtful three time tip tool topic trigger try two type unavailable understand
  update usage use useful user usual valid validate value variety various verify version want way well wide work
  workflow world write wrong
`);
