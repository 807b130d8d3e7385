// A Vulkan driver that is Mesa's lavapipe, until the file $GPU_FAILS exists. From then on, the call
// named by $GPU_CALL reports a lost device.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VK_ERROR_DEVICE_LOST (-4)

typedef void *(*lookup)(void *, const char *);
// Every call that is failed takes at most six words.
typedef int (*call)(long, long, long, long, long, long);

static lookup device_lookup;
static call working;

static void *lavapipe(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int failing(long a, long b, long c, long d, long e, long f) {
    return access(getenv("GPU_FAILS"), F_OK) ? working(a, b, c, d, e, f) : VK_ERROR_DEVICE_LOST;
}

static void *look_up_in_device(void *device, const char *name) {
    void *found = device_lookup(device, name);
    return found && !strcmp(name, getenv("GPU_CALL")) ? (working = found, failing) : found;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((lookup)lavapipe(__func__))(instance, name);
    int is_lookup = found && !strcmp(name, "vkGetDeviceProcAddr");
    return is_lookup ? (device_lookup = found, look_up_in_device) : found;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(unsigned *version) {
    return ((int (*)(unsigned *))lavapipe(__func__))(version);
}
