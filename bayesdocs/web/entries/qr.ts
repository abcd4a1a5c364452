// Gives a handout the link and QR code that the build could not, for want of site_url.
import { renderSVG } from "uqr";
import { make, part } from "../figure/dom";

const link = part<HTMLAnchorElement>(document, ".bd-online a");
link.textContent = link.href;
const image = make("img", {});
image.alt = "QR code of the lesson";
image.src = `data:image/svg+xml,${encodeURIComponent(renderSVG(link.href, { border: 4 }))}`;
part(document, ".bd-qr").append(image);
