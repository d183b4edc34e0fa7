// For code that mounts the registry on a server of its own, as the chat agent does.
export { connectMcp } from './mcp/mcp-server.js';
export { Admission } from './network/admission.js';
export { checkExposure } from './network/exposure.js';
export { OriginGuard, urlHost } from './network/origin-guard.js';
export { refuseRequest, refuseUpgrade } from './network/respond.js';
export { Refusal } from './rpc/errors.js';
export { WebSocketEndpoint } from './websocket/websocket-endpoint.js';
