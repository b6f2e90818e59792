/** For commands that work on a store as it is: opening it as a server does would upgrade it, or make one. */
import { existsSync } from 'node:fs';
import { keepOpen } from '../../context/resources.ts';
import { sqliteFile } from '../../platform/store/sqlite.ts';
import { connect, noStore, type Store, type StorePlace, storeFault } from '../../platform/store/store.ts';
import { placeOf, type StoreFlags } from './store.ts';

export function existingPlace(flags: StoreFlags): StorePlace {
  const place = placeOf(flags);
  if (place.kind === 'sqlite' && !existsSync(sqliteFile(place.folder))) throw noStore();
  return place;
}

export async function onStore<Result>(
  place: StorePlace,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  try {
    const store = await connect(place, () => {});
    keepOpen(() => store.db.destroy());
    return await work(store);
  } catch (error) {
    throw storeFault(place, error);
  }
}
