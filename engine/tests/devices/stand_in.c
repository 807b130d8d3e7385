// Stand-in input devices and a stand-in sound card, for LD_PRELOAD. See mod.rs.
//
// $STAND_IN/input takes the place of /dev/input. Each eventN there is a FIFO of input events, and
// $STAND_IN/input/eventN.info is a struct description. $STAND_IN/card holds the sound card's state.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

struct description {
    struct input_id id;
    unsigned char keys[KEY_CNT / 8], axes[ABS_CNT / 8], properties[INPUT_PROP_CNT / 8];
    struct input_absinfo ranges[ABS_CNT];
    char name[64];
    int has_force;
};

static const char *own_path(const char *name, char *path) {
    snprintf(path, PATH_MAX, "%s/%s", getenv("STAND_IN"), name);
    return path;
}

static const char *redirected(const char *path, char *buffer) {
    // Rust's standard library probes statx with a null path.
    const char *volatile given = path;
    return given && strncmp(path, "/dev/input", 10) == 0 ? own_path(path + 5, buffer) : path;
}

#define OPEN(name)                                                                          \
    int name(const char *path, int flags, ...) {                                            \
        char buffer[PATH_MAX];                                                              \
        va_list rest;                                                                       \
        va_start(rest, flags);                                                              \
        int has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;                 \
        mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;                                  \
        va_end(rest);                                                                       \
        return REAL(name)(redirected(path, buffer), flags, mode);                           \
    }
OPEN(open)
OPEN(open64)

DIR *opendir(const char *path) {
    char buffer[PATH_MAX];
    return REAL(opendir)(redirected(path, buffer));
}

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *out) {
    char buffer[PATH_MAX];
    return REAL(statx)(folder, redirected(path, buffer), flags, mask, out);
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    char buffer[PATH_MAX];
    return REAL(inotify_add_watch)(fd, redirected(path, buffer), mask);
}

// An unplugged device gives ENODEV. Only a FIFO that has been deleted has no links.
ssize_t read(int fd, void *bytes, size_t count) {
    ssize_t result = REAL(read)(fd, bytes, count);
    int error = errno;
    struct stat status;
    int is_gone = result < 0 && !fstat(fd, &status) && S_ISFIFO(status.st_mode) && !status.st_nlink;
    errno = is_gone ? ENODEV : error;
    return result;
}

static int describe(int fd, struct description *device) {
    char link[64], path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 6) < 0) return 0;
    FILE *file = fopen(strcat(path, ".info"), "r");
    if (!file) return 0;
    int is_whole = fread(device, sizeof *device, 1, file) == 1;
    fclose(file);
    return is_whole;
}

static int answer(void *out, size_t room, const void *bytes, size_t length) {
    length = length < room ? length : room;
    memset(out, 0, room);
    memcpy(out, bytes, length);
    return length;
}

// Each force that is played or stopped adds its level, direction and length to $STAND_IN/forces.
static struct ff_effect effect;

static void record(const char *name, int byte);

static int upload(struct ff_effect *given) {
    char path[PATH_MAX];
    if (!access(own_path("refuses", path), F_OK)) return record("refusals", 0), errno = ENOSPC, -1;
    given->id = 0;
    effect = *given;
    return 0;
}

ssize_t write(int fd, const void *bytes, size_t count) {
    const struct input_event *event = bytes;
    struct description device;
    if (count != sizeof *event || event->type != EV_FF || !describe(fd, &device)) return REAL(write)(fd, bytes, count);
    char path[PATH_MAX];
    FILE *file = event->code == effect.id ? fopen(own_path("forces", path), "a") : NULL;
    int level = event->value ? effect.u.constant.level : 0;
    if (file) fprintf(file, "%d %d %d\n", level, effect.direction, effect.replay.length), fclose(file);
    return count;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *out = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != 'E') return REAL(ioctl)(fd, request, out);

    struct description device;
    if (!describe(fd, &device)) return errno = ENODEV, -1;
    if (request == EVIOCSFF && device.has_force) return upload(out);
    if (_IOC_DIR(request) != _IOC_READ) return errno = EINVAL, -1;
    unsigned number = _IOC_NR(request), room = _IOC_SIZE(request), axis = number - _IOC_NR(EVIOCGABS(0));
    unsigned kinds = 1 << EV_SYN | 1 << EV_KEY | 1 << EV_ABS | device.has_force << EV_FF;
    unsigned char effects[FF_CNT / 8] = {[FF_CONSTANT / 8] = device.has_force << FF_CONSTANT % 8};
    if (axis < ABS_CNT) return answer(out, room, &device.ranges[axis], sizeof *device.ranges), 0;
    switch (number) {
    case _IOC_NR(EVIOCGID): return answer(out, room, &device.id, sizeof device.id), 0;
    case _IOC_NR(EVIOCGNAME(0)): return answer(out, room, device.name, strlen(device.name) + 1);
    case _IOC_NR(EVIOCGPROP(0)): return answer(out, room, device.properties, sizeof device.properties);
    case _IOC_NR(EVIOCGBIT(0, 0)): return answer(out, room, &kinds, sizeof kinds);
    case _IOC_NR(EVIOCGBIT(EV_FF, 0)): return answer(out, room, effects, sizeof effects);
    case _IOC_NR(EVIOCGBIT(EV_KEY, 0)): return answer(out, room, device.keys, sizeof device.keys);
    case _IOC_NR(EVIOCGBIT(EV_ABS, 0)): return answer(out, room, device.axes, sizeof device.axes);
    default: return answer(out, room, "", 0);
    }
}

// The card is ALSA's own null device, behind these three calls. Its state is the first letter of
// Working, Busy or Unplugged. Each refusal adds a byte to $STAND_IN/refusals, and each block that
// is played adds its peak, from 0 to 100, to $STAND_IN/peaks.

static int card(void) {
    char path[PATH_MAX];
    FILE *file = fopen(own_path("card", path), "r");
    if (!file) return 'U';
    int state = fgetc(file);
    fclose(file);
    return state;
}

static void record(const char *name, int byte) {
    char path[PATH_MAX];
    FILE *file = fopen(own_path(name, path), "a");
    if (file) fputc(byte, file), fclose(file);
}

int snd_pcm_open(void **pcm, const char *name, int direction, int mode) {
    if (card() == 'U') return record("refusals", 0), -ENODEV;
    return REAL(snd_pcm_open)(pcm, name, direction, mode);
}

int snd_pcm_prepare(void *pcm) {
    if (card() != 'W') return record("refusals", 0), -EBUSY;
    return REAL(snd_pcm_prepare)(pcm);
}

long snd_pcm_writei(void *pcm, const float *samples, unsigned long frames) {
    // The null device takes samples as fast as they come.
    usleep(frames * 1000000 / 48000);
    if (card() != 'W') return -ENODEV;
    float peak = 0;
    for (unsigned long index = 0; index < frames; index++) peak = samples[index] > peak ? samples[index] : peak;
    record("peaks", peak * 100);
    return REAL(snd_pcm_writei)(pcm, samples, frames);
}
