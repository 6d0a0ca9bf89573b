import type { Destination } from '../project/config.ts';
import { planFolder } from './folder.ts';
import type { Parcel, Plan } from './plan.ts';

export function planFor(parcel: Parcel, destination: Destination): Promise<Plan> {
  switch (destination.to) {
    case 'folder':
      return planFolder(parcel, destination.path);
    default:
      return destination.to satisfies never;
  }
}
