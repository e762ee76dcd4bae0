/*
 * planner.h
 *		Keeping the planner from skipping calls that change something.
 */
#ifndef GR_PLANNER_H
#define GR_PLANNER_H

extern void set_planner_hooks(void);

#endif
