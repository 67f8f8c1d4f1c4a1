import pLimit from 'p-limit';
import { PbfReader } from 'pbf';
import { isError } from '../../diagnostics/index.js';
import type { ProviderDiagnostic } from '../provider.js';
import type { ConfiguredCall, MoveCall, PlanCall, PlanReply } from './calls.js';
import type { PluginMethod } from './connection.js';
import { hasFault, PanicError, PluginError } from './errors.js';
import { ABILITIES, diagnosticsOf, encode, firstErrorOf, pathOf } from './messages.js';
import * as replies from './protocol/replies.js';
import * as requests from './protocol/requests.js';
import type { Patience, PluginClient, Supervisor, Task } from './supervisor.js';

/** msgpack's nil. */
const NOTHING = Uint8Array.of(0xc0);

/** Providers refuse to work for a Terraform that they take to be too old. */
const CLIENT_VERSION = '1.15.0';

type Exchange<Reply> = (client: PluginClient) => Promise<Reply>;

/** Has one process plan for all configurations in turn, since giving it another takes far less than starting it. */
export class PlanningTurns {
  readonly #supervisor: Supervisor;
  readonly #patience: Patience = { crashes: 40, hangs: 3 };
  readonly #turns = pLimit(1);
  /** The calls that wait for their configuration's turn, by its key. */
  readonly #waiting = new Map<string, (() => Promise<void>)[]>();
  readonly #configured = new WeakMap<PluginClient, { readonly key: string; readonly done: Promise<void> }>();
  /**
   * The kinds of call, by type, that have made the plugin panic. The next of a kind may well be answered, so it is still
   * asked, but with no other call under way that would be lost with the process.
   */
  readonly #panicked = new Set<string>();
  /** To wait out the time limit for every instance of a type would take too long. */
  readonly #hung = new Map<string, PluginError>();
  /** Set once being configured has crashed or hung the plugin. */
  #refusal: PluginError | undefined;

  constructor(supervisor: Supervisor) {
    this.#supervisor = supervisor;
  }

  plan(call: PlanCall): Promise<PlanReply> {
    const action = call.change ? (call.change.prior ? 'update' : 'create') : 'read';
    return this.#inTurn(call, action, (client) => send(client, call));
  }

  move(call: MoveCall): Promise<ProviderDiagnostic[] | null> {
    return this.#inTurn(call, 'move', (client) => sendMove(client, call));
  }

  #inTurn<Reply>(call: ConfiguredCall, action: string, exchange: Exchange<Reply>): Promise<Reply> {
    const key = call.standIn?.key ?? '';
    return new Promise((resolve, reject) => {
      const calls = this.#waiting.get(key) ?? this.#queueTurn(key);
      calls.push(() => this.#askNow(call, `${call.type} ${action}`, exchange).then(resolve, reject));
    });
  }

  /** A turn lasts while calls keep coming, as they do from a walk that waits for each answer. */
  #queueTurn(key: string): (() => Promise<void>)[] {
    const calls: (() => Promise<void>)[] = [];
    this.#waiting.set(key, calls);
    void this.#turns(async () => {
      do {
        await Promise.all(calls.splice(0).map((start) => start()));
        await new Promise(setImmediate);
      } while (calls.length > 0);
      this.#waiting.delete(key);
    });
    return calls;
  }

  async #askNow<Reply>(call: ConfiguredCall, kind: string, exchange: Exchange<Reply>): Promise<Reply> {
    const knownFailure = (): PluginError | undefined => this.#refusal ?? this.#hung.get(kind);
    const task: Task<Reply> = async (open, isAlone) => {
      const known = knownFailure();
      if (known) throw known;
      const client = await open();
      let isConfigured = false;
      try {
        if (call.standIn) await this.#configure(client, call.standIn);
        isConfigured = true;
        return await exchange(client);
      } catch (error) {
        if (!hasFault(error, 'hung') && !(isAlone && hasFault(error, 'crashed'))) throw error;
        if (!isConfigured) this.#refusal = new PluginError('unusable', `took no configuration: it ${error.message}`);
        else if (error.fault === 'hung') this.#hung.set(kind, new PluginError('failed', error.message));
        if (!isConfigured || !(error instanceof PanicError)) throw error;
        this.#panicked.add(kind);
        throw new PluginError('unable', error.message);
      }
    };
    try {
      return await this.#supervisor.run(this.#patience, task, () => this.#panicked.has(kind));
    } catch (error) {
      throw knownFailure() ?? error;
    }
  }

  #configure(client: PluginClient, { key, config }: NonNullable<ConfiguredCall['standIn']>): Promise<void> {
    const current = this.#configured.get(client);
    const done = current?.key === key ? current.done : configure(client, config);
    this.#configured.set(client, { key, done });
    return done;
  }
}

async function configure(client: PluginClient, msgpack: Uint8Array): Promise<void> {
  const request = encode(requests.writeConfigure, { clientVersion: CLIENT_VERSION, config: { msgpack } });
  const { notices } = replies.readVerdict(new PbfReader(await client.call('configure', request)));
  const said = firstErrorOf(notices);
  if (said) throw new PluginError('unusable', `refused its stand-in configuration, saying ${said}`);
}

async function send(client: PluginClient, { type, config: msgpack, change, makes }: PlanCall): Promise<PlanReply> {
  const valueFrom = async (
    call: PluginMethod,
    request: Uint8Array,
    read: typeof replies.readDataOutcome,
  ): Promise<PlanReply> => {
    const { value, notices } = read(new PbfReader(await client.call(call, request)));
    const errors = diagnosticsOf(notices).filter(isError);
    return { planned: value?.msgpack ?? NOTHING, requiresReplace: [], errors, isLegacy: false };
  };
  const config = { msgpack };
  if (makes === 'open') {
    return valueFrom('open', encode(requests.writeReadData, { type, config }), replies.readOpenOutcome);
  }
  if (!change) return valueFrom('read', encode(requests.writeReadData, { type, config }), replies.readDataOutcome);
  const fields = { type, prior: { msgpack: change.prior ?? NOTHING }, proposed: { msgpack: change.proposed }, config };
  if (makes === 'apply') return valueFrom('apply', encode(requests.writePlanChange, fields), replies.readApplyOutcome);
  const request = encode(requests.writePlanChange, { ...fields, abilities: ABILITIES });
  const { planned, replace, notices, isLegacy } = replies.readPlanOutcome(
    new PbfReader(await client.call('plan', request)),
  );
  const errors = diagnosticsOf(notices).filter(isError);
  return { planned: planned?.msgpack ?? NOTHING, requiresReplace: replace.map(pathOf), errors, isLegacy };
}

async function sendMove(client: PluginClient, { json, ...move }: MoveCall): Promise<ProviderDiagnostic[] | null> {
  const request = encode(requests.writeMoveObject, { ...move, object: { json: Buffer.from(json) } });
  try {
    const { notices } = replies.readDataOutcome(new PbfReader(await client.call('move', request)));
    return diagnosticsOf(notices).filter(isError);
  } catch (error) {
    if (hasFault(error, 'unimplemented')) return null;
    throw error;
  }
}
