import type { Job } from "../job";

/** The bar and the Stop button of a job that runs, or the error of one that has failed. */
export function Progress<Item>({ job }: { job: Job<Item> }) {
  const news = job.news.value;
  if (job.error.value)
    return (
      <p class="fault" role="status">
        {job.error.value}
      </p>
    );
  if (!job.isRunning.value) return null;
  const bar = news?.tasks ? { value: news.done, max: news.tasks } : {};
  return (
    <div class="bar">
      <progress key={Boolean(news?.tasks)} class="wide" aria-label="Progress" {...bar} />
      <button onClick={() => job.stop()}>Stop</button>
    </div>
  );
}
