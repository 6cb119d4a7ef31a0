import { parseServerEvent, type ServerEvent, type ServerEventOf, type ServiceError } from "./server-events.ts";

export interface ClientEvent {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** A refusal follows its event at once, so only the latest few need remembering. */
const REFUSALS_KEPT = 1_000;

/** The events of one call, in both directions. */
export class Channel {
  readonly #transmit: (event: ClientEvent) => void;
  readonly #listeners: ((event: ServerEvent) => void)[] = [];
  readonly #refusals = new Map<string, (error: ServiceError) => void>();
  #sent = 0;

  /** `transmit` never throws: a call that cannot send hangs up. */
  constructor(transmit: (event: ClientEvent) => void) {
    this.#transmit = transmit;
    this.on("error", ({ error }) => this.#refusals.get(error.event_id ?? "")?.(error));
  }

  /** Without `onRefused`, a refusal is taken to be harmless, like a cancel with nothing to cancel. */
  send(event: ClientEvent, onRefused?: (error: ServiceError) => void): void {
    const number = ++this.#sent;
    if (onRefused) this.#refusals.set(`duck_event_${number}`, onRefused);
    this.#refusals.delete(`duck_event_${number - REFUSALS_KEPT}`);
    this.#transmit({ ...event, event_id: `duck_event_${number}` });
  }

  /** Listeners run in the order they were added. */
  on<Type extends ServerEvent["type"]>(type: Type, listener: (event: ServerEventOf<Type>) => void): void {
    this.onAny((event) => event.type === type && listener(event as ServerEventOf<Type>));
  }

  onAny(listener: (event: ServerEvent) => void): void {
    this.#listeners.push(listener);
  }

  receive(raw: unknown): void {
    const event = parseServerEvent(raw);
    if (event) for (const listener of this.#listeners) listener(event);
  }
}
