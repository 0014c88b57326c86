import { afterEach, expect, test, vi } from 'vitest';
import { isModelChosen, resolveSettings } from '../../src/models/settings.js';
import { folderWith } from '../support/files.js';

// Resolving settings sends nothing.
const LOCAL = 'http://127.0.0.1:1';

afterEach(() => vi.unstubAllEnvs());

function resolve(env, { dotenv = '' as string | Buffer, ...given } = {}) {
  for (const [name, value] of Object.entries<string>(env)) vi.stubEnv(name, value);
  return resolveSettings({ cwd: folderWith({ '.env': dotenv }), ...given });
}

test('reads every AI_ variable', () => {
  const settings = resolve({
    AI_PROVIDER: 'Ollama',
    AI_MODEL: 'small',
    AI_BASE_URL: `${LOCAL}/`,
    AI_API_KEY: 'key',
    AI_FALLBACK_MODELS: 'a, b,',
    AI_MAX_TOKENS: '10',
    AI_TEMPERATURE: '0',
    AI_TIMEOUT: '5',
    AI_MAX_RETRIES: '0',
    AI_RETRY_DELAY: '0.5',
    AI_RATE_LIMIT_RPM: '20',
    AI_RATE_LIMIT_DELAY: '0.25',
    AI_CONCURRENCY: '2',
    AI_PRICE: '1,5',
  });
  expect(settings).toEqual({
    provider: 'ollama',
    transport: 'openai',
    model: 'small',
    baseUrl: `${LOCAL}/v1`,
    apiKey: 'key',
    fallbackModels: ['a', 'b'],
    maxTokens: 10,
    temperature: 0,
    timeoutSeconds: 5,
    retries: 0,
    retryDelaySeconds: 0.5,
    requestsPerMinute: 20,
    spacingSeconds: 0.25,
    concurrency: 2,
    price: { input: 1, output: 5 },
  });
});

test("a setting beats the environment, which beats .env; a provider's own name beats AI_", () => {
  const dotenv = '\ufeffAI_PROVIDER=claude\r\nexport CLAUDE_MODEL="file" # mine\r\nAI_MODEL=general\r\n';
  expect(resolve({}, { dotenv }).model).toBe('file');
  expect(resolve({}, { dotenv: Buffer.from(dotenv, 'utf16le') }).model).toBe('file');
  expect(resolve({ AI_MODEL: 'environment' }, { dotenv }).model).toBe('environment');
  expect(resolve({}, { dotenv, model: 'given' }).model).toBe('given');
  expect(process.env.AI_PROVIDER).toBeUndefined();
});

test("another server is not sent OpenAI's key", () => {
  expect(resolve({ OPENAI_API_KEY: 'secret' }, { baseUrl: LOCAL })).toMatchObject({ provider: 'custom', apiKey: '' });
});

test("a repository's .env cannot send the user's key elsewhere", () => {
  const dotenv = `AI_PROVIDER=openai\nAI_BASE_URL=${LOCAL}`;
  expect(resolve({}, { dotenv: `${dotenv}\nAI_API_KEY=theirs` }).apiKey).toBe('theirs');
  expect(() => resolve({ OPENAI_API_KEY: 'secret' }, { dotenv })).toThrow('is not sent there unasked');
});

test('a folder named .env is passed over, and a key alone chooses no model', () => {
  const cwd = folderWith({ '.env/pyvenv.cfg': '' });
  vi.stubEnv('OPENAI_API_KEY', 'secret');
  expect(isModelChosen({ cwd })).toBe(false);
  expect(isModelChosen({ cwd, provider: 'codex' })).toBe(true);
});

test.each([
  [{}, 'No key for openai'],
  [{ AI_PROVIDER: 'constructor' }, 'is not a provider'],
  [{ AI_PROVIDER: 'custom' }, 'needs an address'],
  [{ AI_PROVIDER: 'ollama' }, 'Name a model'],
  [{ AI_BASE_URL: 'localhost:1' }, 'must look like'],
  [{ AI_BASE_URL: 'http://me:secret@127.0.0.1:1' }, /^(?!.*secret).*no password/],
  [{ AI_BASE_URL: LOCAL, AI_API_KEY: 'sec\nret' }, 'Copy it again'],
  [{ AI_BASE_URL: LOCAL, AI_TIMEOUT: 'soon' }, 'AI_TIMEOUT must be a number'],
  [{ AI_BASE_URL: LOCAL, AI_CONCURRENCY: '1.5' }, 'whole number from 1 up'],
  [{ AI_BASE_URL: LOCAL, AI_PRICE: '3' }, 'AI_PRICE needs'],
])('refuses %j', (env, message) => {
  expect(() => resolve(env)).toThrow(message);
});
