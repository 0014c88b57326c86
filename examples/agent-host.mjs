// A minimal agent host: it puts the skills that a request needs into the system prompt, and asks a model.
//
//   OPENAI_API_KEY=... MODEL=gpt-4o-mini node examples/agent-host.mjs "help me debug this error"
//
// OPENAI_BASE_URL points it at any other server with the same API, such as http://localhost:11434/v1 for Ollama.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { suggestSkills } from 'skill-activator';

const { OPENAI_BASE_URL = 'https://api.openai.com/v1', OPENAI_API_KEY, MODEL } = process.env;
const request = process.argv.slice(2).join(' ');

// With no options, this finds ./skills and every host's folders. Most requests need no skill, and get [].
const suggestions = suggestSkills(request, { limit: 2 });
for (const { skill, confidence } of suggestions) console.error(`Using ${skill} (${confidence.toFixed(2)})`);

const instructions = suggestions.map(({ path }) => readFileSync(join(path, 'SKILL.md'), 'utf8'));
const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
  method: 'POST',
  headers: { 'content-type': 'application/json', authorization: `Bearer ${OPENAI_API_KEY}` },
  body: JSON.stringify({
    model: MODEL,
    messages: [
      { role: 'system', content: ['You are a helpful assistant.', ...instructions].join('\n\n') },
      { role: 'user', content: request },
    ],
  }),
});
if (!response.ok) throw new Error(`The model answered ${response.status}: ${await response.text()}`);
console.log((await response.json()).choices[0].message.content);
