// Preloaded wherever a peer runs. It switches off their reporting, and refuses any connection that is not to loopback.
import { Socket } from 'node:net';

Object.assign(process.env, {
  LANGSMITH_TRACING: 'false',
  LANGCHAIN_TRACING_V2: 'false',
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_SHARING: '1',
  PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
});
// A proxy on loopback would lead anywhere.
for (const name of Object.keys(process.env)) if (/^(https?|all)_proxy$/i.test(name)) delete process.env[name];

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  const host = (typeof first === 'object' ? first.host : typeof second === 'string' && second) || 'localhost';
  if (['127.0.0.1', '::1', 'localhost'].includes(host)) return connect.apply(this, args);
  process.nextTick(() =>
    this.destroy(new Error(`A benchmark connects only to loopback, and not to ${host}.`)),
  );
  return this;
};
