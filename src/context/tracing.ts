/** Spans through the OpenTelemetry API, which is loaded only once traces are asked for. */
import { createRequire } from 'node:module';
import type * as Api from '@opentelemetry/api';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import { asText, type Json, toJson } from '../definitions/json.ts';
import { inRehearsal } from './rehearsal.ts';

export interface TraceSettings {
  /** Also record messages, the input and output of tools, the reasons of checks and the text of errors. */
  content?: boolean;
}

interface Hider {
  hideIn(text: string): string;
  hideInJson(value: Json): Json;
}

export interface SpanPlan<Result> {
  name: string;
  /** It stands for a request to another process. */
  isClient?: boolean;
  attributes: Api.Attributes;
  /** Gives attributes that hold what was said. It is called only if content is recorded. */
  content?(result: Result | undefined): Record<string, unknown>;
  ended(result: Result, span: Api.Span, tracer: Tracer): void;
}

export class Tracer {
  readonly #api: typeof Api = createRequire(import.meta.url)('@opentelemetry/api');
  readonly #secrets: Hider;
  readonly #hasContent: boolean;

  constructor(secrets: Hider, { content }: TraceSettings) {
    this.#secrets = secrets;
    this.#hasContent = content === true;
  }

  /** Does `work` in a span, which is the parent of every span that `work` opens. */
  span<Result>(plan: SpanPlan<Result>, work: () => Promise<Result>): Promise<Result> {
    const { trace, SpanKind } = this.#api;
    const options = {
      kind: plan.isClient ? SpanKind.CLIENT : SpanKind.INTERNAL,
      attributes: { 'ensayo.rehearsal': inRehearsal(), ...plan.attributes },
    };
    return trace.getTracer('ensayo').startActiveSpan(plan.name, options, async (span) => {
      let result: Result | undefined;
      try {
        result = await work();
        plan.ended(result, span, this);
        return result;
      } catch (error) {
        this.fail(span, error instanceof EnsayoError ? error.code : '_OTHER', messageOf(error));
        throw error;
      } finally {
        // Content is added after the work, which may have read a secret that has to be hidden in it.
        if (plan.content && this.#hasContent) span.setAttributes(this.content(plan.content(result)));
        span.end();
      }
    });
  }

  /** An error's text may quote a message or a tool's input, so it counts as content. */
  fail(span: Api.Span, type: string, text = ''): void {
    const message = this.#hasContent ? this.#secrets.hideIn(text) : undefined;
    span.setAttribute('error.type', type).setStatus({ code: this.#api.SpanStatusCode.ERROR, message });
  }

  /** These values as attributes with no secret in them, or nothing if content is not recorded. */
  content(values: Record<string, unknown>): Api.Attributes {
    if (!this.#hasContent) return {};
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    return Object.fromEntries(
      given.map(([name, value]) => [name, asText(this.#secrets.hideInJson(toJson(value)))]),
    );
  }

  /** Has the SDK send what it still holds, before the process ends. Only the SDK has a method for that, not the API. */
  async shutDown(): Promise<void> {
    const proxy = this.#api.trace.getTracerProvider() as Api.ProxyTracerProvider;
    const provider: Api.TracerProvider & { shutdown?(): Promise<void> } = proxy.getDelegate();
    if (!provider.shutdown)
      throw new Error('no OpenTelemetry SDK is registered. Load one with NODE_OPTIONS="--import FILE".');
    await provider.shutdown();
  }
}

/** Undefined while traces are off. */
export let tracer: Tracer | undefined;

export function switchTraces(secrets: Hider, settings: TraceSettings | false): void {
  tracer = settings ? new Tracer(secrets, settings) : undefined;
}

const isOn = (variable: string): boolean => /^(?:1|true)$/i.test(process.env[variable] ?? '');

export function traceIfAsked(secrets: Hider): void {
  if (isOn('ENSAYO_TRACES')) switchTraces(secrets, { content: isOn('ENSAYO_TRACES_CONTENT') });
}
