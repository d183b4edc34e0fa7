import { blank } from './blank.js';

/** In the order of list_templates. */
export const BUILTIN_TEMPLATES = [blank];
