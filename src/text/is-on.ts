import { fold } from './fold.ts';

/** Whether a variable's value switches something on. */
export const isOn = (value: unknown): boolean => ['1', 'true', 'yes', 'on'].includes(fold(String(value)));
