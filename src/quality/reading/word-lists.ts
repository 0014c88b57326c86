export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The words of grammar by which English is told. */
export const ENGLISH_MARKERS = wordSet(`
  the and with when that this you your from are not it its if each which they their should must never always before
  into what how any by or be for of to
`);

/**
 * English words that fit instructions on any subject, and so show nothing about one: the vocabulary of requests,
 * of praise, and of talk about instructions themselves.
 */
export const GENERIC_WORDS = wordSet(`
  able accordingly accuracy accurate action actual add additional advice agent ai aim alternative anything apply approach
  appropriate area ask aspect assertion assist assistance assistant attention available avoid aware bad basic begin
  behave behavior behaviour best better boundary call care careful case certain check claude clean clear common
  compatibility compatible complete comprehensive condition configure confirm consider consistency consistent contain
  content context continue correct cover create critical crucial current data day deliver depend dependency describe
  description detail different diligent done double dummy easy edge effect effective effort efficient empty end ensure error
  essential everything example excellence excellent execute exist expect expert explain extra fail failure fall fallback file
  final find first focus follow general generate get give global go goal good graceful great guidance guide guideline
  hand handle handoff hello help helpful high huge idempotent idempotency important improve include information input instead
  instruction invalid issue item job keep key kind know large last let level like look lot made maintain make malformed manner
  matter mention mind minimal misc miscellaneous miss multiple name namespace necessary need new next note number ok okay operation
  optimal option order otherwise outcome output overall overview part pass pay perform place point possible powerful practice present
  prevent principle problem proceed process produce professional prompt proper provide purpose put quality question
  quick range read ready real reason relate relevant reliable remember reply report request require requirement rerun respond response
  result return right robust rule run safe sample say scope second section see set several show side simple situation skill
  something specific standard start state stay step strive stuff success successful suitable support sure take task tell
  thing think third thorough three time tip tool topic trigger try two type unavailable understand update usage use useful user
  valid validate value variety various verify version want way well wide work workflow world write wrong
`);
