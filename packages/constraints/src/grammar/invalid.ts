import { TenonError } from '@tenon/core';

export const invalid = (message: string, remedy?: string): TenonError =>
  new TenonError('invalid_grammar', message, { remedy });
