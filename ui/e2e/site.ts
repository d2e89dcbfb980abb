import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Locator } from "@playwright/test";

/** Where things are on the login page, as fractions of its width and height. */
export const places = {
  name: [0.5, 0.32],
  password: [0.5, 0.44],
  note: [0.5, 0.56],
  help: [0.42, 0.78],
  code: [0.58, 0.78],
  blank: [0.15, 0.5],
} as const;

const at = ([x, y]: readonly [number, number]) => `style="left:${x * 100}vw;top:${y * 100}vh"`;

const page = (title: string, body: string) => `<!doctype html><meta charset="utf-8">
<title>${title}</title>
<style>
  body { margin: 0; height: 300vh; background: #eef3ee; font: 22px sans-serif; color: #234; user-select: none }
  h1 { margin: 0; padding: 30px 60px; background: #1f6b4a; color: #fff }
  p { margin: 40px 60px }
  [style] { position: fixed; translate: -50% -50%; padding: 14px 18px; font: inherit }
  input, form button { box-sizing: border-box; width: 440px; border: 1px solid #9ab; border-radius: 8px }
  form button { background: #1f6b4a; color: #fff }
</style>
<h1>Corner Shop</h1>${body}`;

const LOGIN = `<form method="post" action="/account">
  <input name="name" placeholder="Name" ${at(places.name)}>
  <input name="password" type="password" placeholder="Password" ${at(places.password)}>
  <input name="note" placeholder="Note" ${at(places.note)}>
  <button ${at([0.5, 0.68])}>Log in</button>
</form>
<a href="/help" target="_blank" ${at(places.help)}>Help</a>
<button onclick="tell('code ' + prompt('<b>Your code?</b>'))" ${at(places.code)}>Use a code</button>
<script>
  const tell = (what) => fetch("/heard", { method: "POST", body: what });
  ondblclick = () => tell("double click");
  oncontextmenu = () => (tell("right click"), false);
  onscroll = () => tell("scroll");
  onmouseup = ({ clientX }) => void (clientX < 5 && tell("dragged to the edge"));
  onkeydown = ({ key, ctrlKey }) => void ((ctrlKey || key === "Escape") && tell("key " + key));
</script>`;

const ACCOUNT = `<p>Welcome back.</p><p><a href="/receipt">Receipt</a></p>
<form method="post" action="/order"><p><label>Amount <input name="amount" value="NT$1,280"></label></p>
<p><label>Deliver to <input name="to" value="12 Harbour Road"></label></p><p><button>Pay now</button></p></form>`;

/** A shop with a login, and a SearXNG, on loopback. It keeps all that is posted to it. */
export class Site {
  readonly heard: string[] = [];
  private readonly server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", this.address);
    if (request.method === "POST") this.heard.push(await text(request));
    const send = (type: string, body: string, headers = {}) =>
      response.writeHead(200, { "content-type": type, ...headers }).end(body);
    const html = (title: string, body: string) => send("text/html", page(title, body));
    const results = [{ title: "Corner Shop", url: this.address, content: "Tea" }];
    if (pathname === "/") html("Log in <i>now</i>", LOGIN);
    else if (pathname === "/account") html("Your account", ACCOUNT);
    else if (pathname === "/help") html("Help", "<p>Ask at the counter.</p>");
    else if (pathname === "/search") send("application/json", JSON.stringify({ results }));
    else if (pathname === "/receipt")
      send("text/csv", "tea,1280\n", { "content-disposition": "attachment; filename=receipt.csv" });
    else response.writeHead(404).end();
  }).unref();

  static async start(): Promise<Site> {
    const site = new Site();
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get address(): string {
    return `http://${this.host}/`;
  }
}

/** Where a place of a live picture is in the window. */
export async function pointAt(canvas: Locator, [x, y]: readonly [number, number]) {
  return canvas.evaluate(
    (picture: HTMLCanvasElement, { x, y }): [number, number] => {
      const box = picture.getBoundingClientRect();
      const scale = Math.min(box.width / picture.width, box.height / picture.height);
      return [
        box.x + box.width / 2 + (x - 0.5) * picture.width * scale,
        box.y + box.height / 2 + (y - 0.5) * picture.height * scale,
      ];
    },
    { x, y },
  );
}

/** Whether the top of a live picture is the shop's green. */
export function showsShop(canvas: Locator): Promise<boolean> {
  return canvas.evaluate((picture: HTMLCanvasElement) => {
    const pixel = picture.getContext("2d")?.getImageData(picture.width * 0.8, 8, 1, 1).data;
    return [0x1f, 0x6b, 0x4a].every((part, index) => Math.abs(part - (pixel?.[index] ?? 0)) < 12);
  });
}
