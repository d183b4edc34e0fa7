export const isClassifier = ({ modelId }) => modelId === 'scripted-classifier';

/** A reply that calls one tool. */
export const calls = (name, input = {}) => ({ toolCalls: [{ name, input }] });

/**
 * A script for `startModel`, from rules [pattern, ...steps]. The classifier passes a message that
 * some pattern matches. The main model then gives that rule's steps in turn, and "Done." after
 * them. A step is a reply, or a function from (match, request) to one.
 */
export const byMessage = (rules) => (request) => {
  const { messages } = request;
  const asked = messages.findLastIndex(({ role }) => role === 'user');
  const { text } = messages[asked];
  const message = isClassifier(request) ? JSON.parse(text).message : text;
  const [pattern, ...steps] = rules.find(([each]) => each.test(message)) ?? [];
  if (isClassifier(request)) return JSON.stringify({ relevant: pattern !== undefined });
  const step = steps[messages.slice(asked).filter(({ role }) => role === 'assistant').length];
  return typeof step === 'function' ? step(pattern.exec(message), request) : (step ?? 'Done.');
};
