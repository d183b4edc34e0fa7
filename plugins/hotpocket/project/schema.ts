import { z } from '../../../core/index.js';

export const dirField = z
  .string()
  .min(1)
  .optional()
  .describe("The project's folder, in place of files");

/** What every verdict on a project says of how it was read. */
export const readingFields = {
  entry: z.string().optional(),
  unread: z.array(z.string()).optional().describe('Code that could not be read'),
};
