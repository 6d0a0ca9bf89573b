// biome-ignore lint/suspicious/noEmptyInterface: the run adds its fields
export interface SpecRun {}
