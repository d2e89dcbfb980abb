import type { Avatar, Colour, Shape } from "../protocol";

/** Open eyes are drawn thick and the other lines thin, around the point 0 0. */
export const faces = {
  smile: { eyes: "M-5.5-3v2.6M5.5-3v2.6", lines: "M-2.6 4.4q2.6 2.4 5.2 0" },
  grin: { eyes: "M-5.5-3v2.2M5.5-3v2.2", lines: "M-2.6 4h5.2a2.6 2.4 0 0 1-5.2 0zm1 1h3.2" },
  wink: { eyes: "M-5.5-3v2.6", lines: "M3.4-1.2q2.2-2.4 4.4 0M-2.4 4.6q3 2 5.2-.6" },
  serene: { eyes: "", lines: "M-8-1.6q2.4 2.8 4.8 0M3.2-1.6q2.4 2.8 4.8 0M-1.8 4.8q1.8 1.4 3.6 0" },
  delighted: { eyes: "", lines: "M-8-.6q2.4-3.6 4.8 0M3.2-.6q2.4-3.6 4.8 0M-3 3.8q3 3.6 6 0" },
  curious: { eyes: "M-5.5-3.4v3M5.5-3.4v3", lines: "M0 4.2a.9 1.1 0 1 0 .01 0" },
  steady: { eyes: "M-5.5-2.6v2M5.5-2.6v2", lines: "M-2.2 5h4.4" },
  cat: { eyes: "M-6-2.6v1.8M6-2.6v1.8", lines: "M-3.8 3.8q1.9 2.8 3.8 0q1.9 2.8 3.8 0" },
};

interface Drawing {
  /** On a 48 by 48 grid. A wide stroke rounds its corners. */
  body: string;
  face: keyof typeof faces;
  faceAt: [x: number, y: number];
  /** Pale lines over the body: a facet, a rim or a glint. */
  marks?: string;
}

export const drawings: Record<Shape, Drawing> = {
  arch: {
    body: "M7 42V23a17 17 0 0 1 34 0v19h-8a9 8 0 0 0-18 0z",
    face: "smile",
    faceAt: [24, 20],
  },
  bean: {
    body: "M17 6c7-2 11 2 12 7s4 6 8 8c8 5 7 16-2 20C20 47 5 36 6 20c0-7 4-12 11-14z",
    face: "cat",
    faceAt: [22, 27],
    marks: "M11 17q1-5 6-6.5",
  },
  blob: {
    body: "M21 6c6-2 9 3 13 4s10 5 9 11-4 7-4 12-6 10-12 8-7-3-12-3S4 33 5 27s4-7 4-11 7-8 12-10z",
    face: "curious",
    faceAt: [24, 23],
  },
  capsule: {
    body: "M11 18a13 13 0 0 1 26 0v12a13 13 0 0 1-26 0z",
    face: "smile",
    faceAt: [24, 19],
    marks: "M11 31h26",
  },
  cloud: {
    body: "M13 38a9 9 0 0 1-1.5-17.9 12 12 0 0 1 23.7-1A9.5 9.5 0 0 1 34.5 38z",
    face: "serene",
    faceAt: [24, 26],
  },
  clover: {
    body: "M24 12a9.5 9.5 0 1 1 12 12 9.5 9.5 0 1 1-12 12 9.5 9.5 0 1 1-12-12 9.5 9.5 0 1 1 12-12z",
    face: "wink",
    faceAt: [24, 23],
  },
  crystal: {
    body: "M24 4l13 11v18L24 44 11 33V15z",
    face: "steady",
    faceAt: [24, 25],
    marks: "M16 15.5l8-7",
  },
  cylinder: {
    body: "M9 12c0-8 30-8 30 0v24c0 8-30 8-30 0z",
    face: "grin",
    faceAt: [24, 28],
    marks: "M11 13c4 5 22 5 26 0",
  },
  dome: {
    body: "M5 38v-9a19 19 0 0 1 38 0v9z",
    face: "cat",
    faceAt: [24, 26],
    marks: "M11 21q2-4 6-6",
  },
  egg: {
    body: "M24 5c9 0 16 14 16 23a16 15 0 0 1-32 0C8 19 15 5 24 5z",
    face: "curious",
    faceAt: [24, 27],
    marks: "M16 16q2-4 5-5.5",
  },
  flower: {
    body: "M17 11.9a7 7 0 0 1 14 0A7 7 0 1 1 38 24a7 7 0 1 1-7 12.1 7 7 0 0 1-14 0A7 7 0 1 1 10 24a7 7 0 1 1 7-12.1z",
    face: "delighted",
    faceAt: [24, 23],
  },
  gem: { body: "M14 8h20l9 12-19 22L5 20z", face: "wink", faceAt: [24, 22], marks: "M11 18l5-6.5" },
  heart: {
    body: "M24 41C13 34 5 27 5 18a9.5 10 0 0 1 19-2 9.5 10 0 0 1 19 2c0 9-8 16-19 23z",
    face: "delighted",
    faceAt: [24, 24],
  },
  hex: { body: "M14.5 7.5h19L43 24l-9.5 16.5h-19L5 24z", face: "smile", faceAt: [24, 23] },
  house: { body: "M24 6l19 16h-4v19H9V22H5zM32 9h3v8h-3z", face: "grin", faceAt: [24, 27] },
  leaf: {
    body: "M41 7v15c0 12-8 19-19 19H7V26C7 14 15 7 27 7z",
    face: "serene",
    faceAt: [23, 25],
    marks: "M37.5 10.5l-5 5",
  },
  pebble: {
    body: "M26 9c10 0 17 9 17 18s-8 12-20 12S5 35 5 27 15 9 26 9z",
    face: "steady",
    faceAt: [25, 24],
    marks: "M12 21q2-4 6-6",
  },
  pumpkin: {
    body: "M24 15c10-6 19 1 19 12s-8 16-15 13q-4 2-8 0C13 43 5 38 5 27s9-18 19-12zM24 14q-1-6 3-8",
    face: "grin",
    faceAt: [24, 26],
    marks: "M12 19q-4 8 0 16M36 19q4 8 0 16",
  },
  shield: {
    body: "M24 5q7 5 16 5v14c0 9-6 15-16 19C14 39 8 33 8 24V10q9 0 16-5z",
    face: "steady",
    faceAt: [24, 22],
  },
  sparkle: {
    body: "M24 4q6 14 20 20-14 6-20 20Q18 30 4 24q14-6 20-20z",
    face: "smile",
    faceAt: [24, 23],
  },
  square: { body: "M8 8h32v32H8z", face: "wink", faceAt: [24, 23] },
  squircle: {
    body: "M24 6c14 0 18 4 18 18s-4 18-18 18S6 38 6 24 10 6 24 6z",
    face: "smile",
    faceAt: [24, 23],
  },
  star: {
    body: "M24 5l6.8 11.2 12.7 3-8.5 9.9 1 13L24 37l-12 5.1 1-13-8.5-9.9 12.7-3z",
    face: "grin",
    faceAt: [24, 24],
  },
  tablet: {
    body: "M18 11h12a13 13 0 0 1 0 26H18a13 13 0 0 1 0-26z",
    face: "cat",
    faceAt: [24, 23],
  },
  teardrop: {
    body: "M24 5c6 7 15 14 15 23a15 15 0 0 1-30 0c0-9 9-16 15-23z",
    face: "smile",
    faceAt: [24, 28],
    marks: "M16 19l4-4.5",
  },
  wedge: { body: "M24 7l19 30q-19 7-38 0z", face: "delighted", faceAt: [24, 29] },
};

export const shapes = Object.keys(drawings) as Shape[];

export const colours: Colour[] = [
  "red",
  "orange",
  "yellow",
  "green",
  "cyan",
  "blue",
  "purple",
  "magenta",
  "brown",
];

export const defaultAvatar: Avatar = { shape: "squircle", colour: "blue" };

/** Steps through both lists so that bots made one after another look unalike. */
export function nthAvatar(count: number): Avatar {
  return {
    shape:
      shapes[(shapes.indexOf(defaultAvatar.shape) + count * 7) % shapes.length] ??
      defaultAvatar.shape,
    colour:
      colours[(colours.indexOf(defaultAvatar.colour) + count * 5) % colours.length] ??
      defaultAvatar.colour,
  };
}
