/** Adds to a base URL's path, with or without its closing slash. */
export const joinUrl = (base: string, path: string): string => `${base.replace(/\/$/, '')}/${path}`;
