#include "pvr_sim/device.h"

static const struct {
    const char *name, *message;
} faults[] = {
#define SIM_FAULT_ROW(identifier, name, message) { name, message },
    SIM_FAULTS(SIM_FAULT_ROW)
#undef SIM_FAULT_ROW
};

void sim_raise(pvrsim_device *device, const struct sim_fault *fault)
{
    if (device->observer.fault)
        device->observer.fault(device->observer.user, fault);
    if (device->fault_handler)
        device->fault_handler(device->fault_user, faults[fault->kind].name,
                              faults[fault->kind].message);
}
