/* Times the rest of a scope in C, C++ or CUDA host code:
 *
 *   SEAMSCAN_TIME("3fa9c1d2");
 *
 * seamscan-measure puts this file beside each file that a timer patch changes.
 * Outside a measurement the timer does nothing. */

#ifndef SEAMSCAN_TIMER_H
#define SEAMSCAN_TIMER_H

/* The project's own warning flags must not stop its build here. */
#pragma GCC system_header

#ifdef __CUDA_ARCH__
#define SEAMSCAN_TIME(Id) (void)0
#else

#include <dlfcn.h>
#include <stdlib.h>

typedef struct {
  int Ready, Seam;
  void (*Enter)(int), (*Leave)(int);
} SeamscanSite;

static inline SeamscanSite *seamscanTimerStart(SeamscanSite *Site,
                                               const char *Id) {
  if (!__atomic_load_n(&Site->Ready, __ATOMIC_ACQUIRE)) {
    const char *Path = getenv("SEAMSCAN_AGENT");
    void *Agent = Path ? dlopen(Path, RTLD_NOW) : NULL;
    if (Agent) {
      Site->Seam = ((int (*)(const char *))dlsym(Agent, "seamscanFind"))(Id);
      Site->Enter = (void (*)(int))dlsym(Agent, "seamscanEnter");
      Site->Leave = (void (*)(int))dlsym(Agent, "seamscanLeave");
    }
    __atomic_store_n(&Site->Ready, 1, __ATOMIC_RELEASE);
  }
  if (Site->Enter)
    Site->Enter(Site->Seam);
  return Site;
}

static inline void seamscanTimerStop(SeamscanSite **Site) {
  if ((*Site)->Leave)
    (*Site)->Leave((*Site)->Seam);
}

#define SEAMSCAN_TIMER_NAMED(Id, Line)                                         \
  static SeamscanSite SeamscanSite##Line;                                      \
  SeamscanSite *SeamscanTimer##Line                                            \
      __attribute__((cleanup(seamscanTimerStop), unused)) =                    \
          seamscanTimerStart(&SeamscanSite##Line, Id)
#define SEAMSCAN_TIMER_AT(Id, Line) SEAMSCAN_TIMER_NAMED(Id, Line)
#define SEAMSCAN_TIME(Id) SEAMSCAN_TIMER_AT(Id, __COUNTER__)

#endif
#endif
