// A headless browser over WebDriver: Chromium, or with BROWSER=firefox that one.
import { execFileSync } from "node:child_process";
import { Builder } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";
import firefox from "selenium-webdriver/firefox.js";

export const isFirefox = process.env.BROWSER === "firefox";

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

function startChromium(downloads) {
  const options = new chrome.Options()
    .setChromeBinaryPath(which("chromium"))
    .setLoggingPrefs({ browser: "ALL" })
    .setUserPreferences({
      "download.default_directory": downloads,
      "profile.default_content_setting_values.automatic_downloads": 1,
    })
    .addArguments(
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    );
  // Chromium's sandbox cannot start as root.
  if (process.getuid?.() === 0) options.addArguments("--no-sandbox");
  const service = new chrome.ServiceBuilder(which("chromedriver"));
  return new Builder().forBrowser("chrome").setChromeOptions(options).setChromeService(service);
}

function startFirefox(downloads) {
  const options = new firefox.Options()
    .setBinary(which("firefox-esr"))
    .addArguments("-headless", "--width=1280", "--height=880")
    .setPreference("browser.download.folderList", 2)
    .setPreference("browser.download.dir", downloads)
    .setPreference("browser.download.alwaysOpenPanel", false);
  const service = new firefox.ServiceBuilder(which("geckodriver"));
  return new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service);
}

export async function start(downloads) {
  const driver = await (isFirefox ? startFirefox : startChromium)(downloads).build();
  await driver.manage().setTimeouts({ script: 120_000 });
  return driver;
}
