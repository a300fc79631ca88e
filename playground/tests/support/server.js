// A web server on this machine, for what differs between a file and a page that is served.
import fs from "node:fs";
import http from "node:http";

/** Answers every request with one page, after so many milliseconds, and lists the requests. */
export async function serve(file, delay = 0) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("Content-Type", "text/html");
    setTimeout(() => response.end(fs.readFileSync(file)), delay);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return { address: `http://127.0.0.1:${server.address().port}/`, requests };
}
