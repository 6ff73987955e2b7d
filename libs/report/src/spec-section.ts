import { stringify } from 'yaml';
import { code, note, type Section } from './document';

export const specSection = (title: string, spec: object, use: string): Section => ({
  title,
  blocks: [code(stringify(spec, { aliasDuplicateObjects: false })), note(use)],
});
