import { type ReactNode, useCallback } from "react";
import { fetchPicture } from "../engine/files";
import { useLoaded } from "../engine/useLoaded";
import { BlobImage } from "../files/BlobImage";
import type { ItemId } from "../protocol";

interface Props {
  item: ItemId;
  position?: number;
  alt: string;
  loading?: ReactNode;
  fallback: ReactNode;
}

/** A picture that the model was given. */
export function Picture({ item, position = 0, alt, loading, fallback }: Props) {
  const load = useCallback(() => fetchPicture(item, position), [item, position]);
  const { value, failure } = useLoaded(load);
  if (value) return <BlobImage picture={value} alt={alt} fallback={fallback} />;
  return failure ? fallback : loading;
}
