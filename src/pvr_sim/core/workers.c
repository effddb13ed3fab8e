#include "pvr_sim/core/workers.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

struct sim_workers {
    pthread_mutex_t lock;
    pthread_cond_t job_posted, job_left;
    pid_t process; /* a forked child has none of the threads */
    void (*work)(void *job, uint32_t worker);
    void *job; /* NULL between jobs */
    uint64_t jobs_posted;
    uint32_t named, busy;
    bool stopping;
    uint32_t thread_count;
    pthread_t threads[];
};

static void *serve(void *argument)
{
    struct sim_workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    uint32_t worker = ++workers->named;
    for (uint64_t seen = 0; !workers->stopping;) {
        if (!workers->job || seen == workers->jobs_posted) {
            pthread_cond_wait(&workers->job_posted, &workers->lock);
            continue;
        }
        seen = workers->jobs_posted;
        void *job = workers->job;
        workers->busy++;
        pthread_mutex_unlock(&workers->lock);
        workers->work(job, worker);
        pthread_mutex_lock(&workers->lock);
        if (--workers->busy == 0)
            pthread_cond_signal(&workers->job_left);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

struct sim_workers *sim_workers_create(uint32_t count)
{
    struct sim_workers *workers = calloc(1, sizeof *workers + count * sizeof *workers->threads);
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->job_posted, NULL);
    pthread_cond_init(&workers->job_left, NULL);
    workers->process = getpid();

    /* The program's signals belong to its own threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (workers->thread_count + 1 < count &&
           pthread_create(&workers->threads[workers->thread_count], NULL, serve, workers) == 0)
        workers->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    if (workers->thread_count + 1 < count) {
        sim_workers_destroy(workers);
        return NULL;
    }
    return workers;
}

void sim_workers_destroy(struct sim_workers *workers)
{
    if (workers && workers->process == getpid()) {
        pthread_mutex_lock(&workers->lock);
        workers->stopping = true;
        pthread_cond_broadcast(&workers->job_posted);
        pthread_mutex_unlock(&workers->lock);
        for (uint32_t i = 0; i < workers->thread_count; i++)
            pthread_join(workers->threads[i], NULL);
        pthread_cond_destroy(&workers->job_left);
        pthread_cond_destroy(&workers->job_posted);
        pthread_mutex_destroy(&workers->lock);
    }
    free(workers);
}

void sim_workers_run(struct sim_workers *workers, void (*work)(void *job, uint32_t worker),
                     void *job)
{
    if (!workers->thread_count || workers->process != getpid()) {
        work(job, 0);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->work = work;
    workers->job = job;
    workers->jobs_posted++;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->job_posted);

    work(job, 0);

    pthread_mutex_lock(&workers->lock);
    workers->job = NULL;
    while (workers->busy)
        pthread_cond_wait(&workers->job_left, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
