import { TenonError } from '../errors.ts';

/** Whether a model has refused a prompt as too long. */
export const isOverflow = (error: unknown) => TenonError.isInstance(error) && error.code === 'context_overflow';
