import { existsSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { ActivatorError } from '../../base/errors.js';
import { homeFolder } from '../../base/folders.js';
import { readBytes } from '../../base/read.js';
import { type ProcessResult, runProcess } from '../../models/process.js';
import { excerpt } from '../../models/providers/transport.js';
import { CallError } from '../calls.js';
import { filesFingerprint, fingerprint } from '../fingerprint.js';
import type { Runner, RunReply, RunRequest, SkillVersion } from '../types.js';
import { type CommandSpec, isFile } from './config.js';
import { FORMATS, type Output, reports } from './formats.js';
import { HOST_RUNNERS, type HostRunner } from './hosts.js';
import { link, neutralFolder, placeFiles, type Sandbox, withSandbox } from './sandbox.js';

/** Linux allows one argument 128 KiB, and Windows the whole command line 32,767 characters. */
const ARGUMENT_BYTES = process.platform === 'win32' ? 30_000 : 131_000;

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|pl|sh|ps1)$/;
const SECRET = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;

export interface CommandSettings {
  live: boolean;
  timeoutSeconds: number;
  price?: { input: number; output: number };
}

/** A runner that starts a program in a sandbox of its own for every call. */
export function commandRunner(spec: CommandSpec, settings: CommandSettings): Runner {
  const { name, format } = spec;
  const { live, price, timeoutSeconds } = settings;
  if (live && !reports(format, 'tools')) {
    const cure = 'Use claude, codex or gemini, or an entry with "extends".';
    throw new ActivatorError('usage', `"${name}" prints ${format}, which cannot show a live skill in use. ${cure}`);
  }
  const [program = ''] = spec.command;
  if (!isInstalled(program, spec.env.PATH)) {
    const cure = 'Install it, put it on the PATH, or choose another runner.';
    throw new ActivatorError('not-found', `The runner "${name}" needs "${program}", which was not found. ${cure}`);
  }
  neutralFolder();

  return {
    name,
    fingerprint: commandFingerprint(spec),
    metered: reports(format, 'cost') || (reports(format, 'tokens') && price !== undefined),
    live,
    check({ prompt }) {
      if (spec.promptVia === 'stdin' || Buffer.byteLength(prompt) <= ARGUMENT_BYTES) return;
      const cure = `Set "prompt_via": "stdin" for the runner "${name}".`;
      throw new ActivatorError('limit', `A prompt with its skill is too long to be an argument. ${cure}`);
    },
    run: (request) =>
      withSandbox(async (sandbox) => {
        const env = prepare(spec, request, sandbox, live);
        const result = await runProcess(commandLine(spec, request), {
          cwd: sandbox.work,
          env,
          input: spec.promptVia === 'stdin' ? asText(request.prompt) : '',
          timeoutMs: timeoutSeconds * 1000,
          signal: request.signal,
        });
        return replyOf(result, request, spec, settings);
      }),
  };
}

export function isInstalled(program: string, path = process.env.PATH ?? ''): boolean {
  if (/[\\/]/.test(program)) return isFile(program);
  const endings = ['', ...(process.platform === 'win32' ? (process.env.PATHEXT ?? '.EXE;.CMD').split(';') : [])];
  return path.split(delimiter).some((folder) => endings.some((ending) => isFile(join(folder, program + ending))));
}

function commandLine({ command, budgetFlag, promptVia }: CommandSpec, { prompt, budgetUsd }: RunRequest): string[] {
  const budget = budgetFlag && budgetUsd !== undefined ? [budgetFlag, budgetUsd.toFixed(4)] : [];
  return [...command, ...budget, ...(promptVia === 'argument' ? [asText(prompt)] : [])];
}

/** The space keeps a prompt from being read as a flag, or as one of the host's slash commands. */
function asText(prompt: string): string {
  return prompt.replace(/^[-/]/, ' $&');
}

/** Fills the sandbox, and gives the environment to run in. */
function prepare(
  spec: CommandSpec,
  { files = [], install }: RunRequest,
  sandbox: Sandbox,
  live: boolean,
): Sandbox['env'] {
  const host: HostRunner | undefined = spec.host && HOST_RUNNERS[spec.host];
  const home = homeFolder() ?? '';
  placeFiles(sandbox.work, files);
  if (host && install) {
    const main = { path: 'SKILL.md', bytes: Buffer.from(install.text) };
    placeFiles(join(sandbox.work, host.skills, folderName(install)), [main, ...(install.files ?? [])]);
  }
  for (const path of spec.homeLinks) link(join(home, path), join(sandbox.home, path));
  for (const target of spec.isolate?.links ?? []) link(target, join(sandbox.config, basename(target)));

  let loggedIn = false;
  if (host && !spec.isolate) {
    const { folder, variable, below = '' } = host.config;
    const moved = process.env[variable];
    const login = resolve(moved ? join(moved, below) : join(home, folder), host.credentials);
    const linked = join(sandbox.home, folder, host.credentials);
    loggedIn = existsSync(login);
    if (loggedIn && !existsSync(linked)) link(login, linked);
  }
  const settings = Object.entries(host?.projectFiles?.(loggedIn) ?? {});
  placeFiles(
    sandbox.work,
    settings.map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
  );
  const isolated = spec.isolate && { [spec.isolate.variable]: sandbox.config };
  return { ...sandbox.env, ...(live ? {} : host?.pastedEnv), ...host?.env, ...spec.env, ...isolated };
}

function replyOf(result: ProcessResult, request: RunRequest, spec: CommandSpec, settings: CommandSettings): RunReply {
  const { price, timeoutSeconds } = settings;
  if (result.timedOut) throw new CallError(`"${spec.name}" timed out after ${timeoutSeconds} s (--timeout).`);
  const output: Output = FORMATS[spec.format].read(result.stdout);
  const { text, error, usage, tokens, tools = [] } = output;
  const priced = price && tokens && (tokens.inputTokens * price.input + tokens.outputTokens * price.output) / 1e6;
  const costUsd = output.costUsd ?? priced ?? null;
  if (result.exitCode !== 0 || error !== undefined || text === undefined) {
    const said = excerpt(error ?? (result.stderr.trim() || result.stdout.trim()).slice(-300)) || 'no output';
    const ended = result.exitCode === null ? 'was killed' : `exited with ${result.exitCode}`;
    const what = result.exitCode !== 0 ? ended : error === undefined ? `printed no ${spec.format} answer` : 'failed';
    throw new CallError(`"${spec.name}" ${what}: ${said}.`, {
      costUsd,
      retry: output.overBudget ? 'with-more' : 'later',
    });
  }
  const { install } = request;
  return { response: text, usage, costUsd, ...(install ? { invoked: wasInvoked(install, tools) } : {}) };
}

/** Codex has no tool for skills and reads the file, which the other hosts' models may do as well. */
function wasInvoked(installed: SkillVersion, tools: NonNullable<Output['tools']>): boolean {
  const folder = folderName(installed);
  return tools.some(
    ({ skill, input }) =>
      skill === installed.name ||
      skill === folder ||
      JSON.stringify(input).replace(/\\+/g, '/').includes(`${folder}/SKILL.md`),
  );
}

export function folderName({ name }: Pick<SkillVersion, 'name'>): string {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 64) || 'skill';
}

/** Leaves out secrets, which may be renewed, and the folders of files, which may move. */
function commandFingerprint({ command, format, env, host, homeLinks }: CommandSpec): string {
  const files = command.filter((arg) => isAbsolute(arg) && isFile(arg));
  const scripts = files.filter((file) => SCRIPT.test(file)).map((file) => ({ path: '', bytes: readBytes(file) }));
  return fingerprint([
    command.map((arg) => (files.includes(arg) ? basename(arg) : arg)),
    filesFingerprint(scripts),
    format,
    Object.entries(env)
      .filter(([name]) => !SECRET.test(name))
      .sort(),
    homeLinks,
    host && HOST_RUNNERS[host].modelVariables.map((name) => process.env[name]),
  ]);
}
