import { type ReactNode, useEffect, useState } from "react";

interface Props {
  picture: Blob;
  alt: string;
  /** Shown if the bytes are not a picture after all. */
  fallback: ReactNode;
}

/** An img element cannot send the token, so every picture is shown from memory. */
export function BlobImage({ picture, alt, fallback }: Props) {
  const [source, setSource] = useState<string>();
  const [broken, setBroken] = useState<Blob>();
  useEffect(() => {
    const address = URL.createObjectURL(picture);
    setSource(address);
    return () => URL.revokeObjectURL(address);
  }, [picture]);
  if (broken === picture) return fallback;
  return source && <img src={source} alt={alt} onError={() => setBroken(picture)} />;
}
