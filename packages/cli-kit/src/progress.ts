import yoctoSpinner from "yocto-spinner";

/** Runs `work`, with a spinner on a terminal once it has taken a second. */
export async function withProgress<T>(
  text: string,
  work: (update: (text: string) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  const spinner = yoctoSpinner({ text });
  const timer = setTimeout(() => spinner.start(), 1000);
  try {
    return await work((next) => {
      spinner.text = next;
    });
  } finally {
    clearTimeout(timer);
    spinner.stop();
  }
}
