"""Four jobs pass three machines. A permutation of the twelve operations says which job goes next."""

# For each job, its operations in order, as (machine, minutes).
JOBS = [
    [(0, 3), (1, 2), (2, 2)],
    [(0, 2), (2, 1), (1, 4)],
    [(1, 4), (2, 3), (0, 1)],
    [(2, 3), (0, 3), (1, 2)],
]


def makespan(order):
    done, job_free, machine_free = [0] * 4, [0] * 4, [0] * 3
    for job in order // 3:
        machine, minutes = JOBS[job][done[job]]
        job_free[job] = machine_free[machine] = max(job_free[job], machine_free[machine]) + minutes
        done[job] += 1
    return max(job_free)
