#include "pvr_sim/device.h"

static const struct {
    const char *name, *message;
} faults[] = {
#define SIM_FAULT_ROW(identifier, name, message) { name, message },
    SIM_FAULTS(SIM_FAULT_ROW)
#undef SIM_FAULT_ROW
};

const char *sim_fault_name(enum sim_fault_kind kind)
{
    return faults[kind].name;
}

const char *sim_fault_message(enum sim_fault_kind kind)
{
    return faults[kind].message;
}

void sim_raise(pvrsim_device *device, const struct sim_fault *fault)
{
    if (device->observer.fault)
        device->observer.fault(device->observer.user, fault);
    if (device->fault_handler)
        device->fault_handler(device->fault_user, sim_fault_name(fault->kind),
                              sim_fault_message(fault->kind));
}

void sim_raise_plain(pvrsim_device *device, enum sim_fault_kind kind, uint32_t value)
{
    sim_raise(device, &(struct sim_fault){ .kind = kind, .draw = SIM_NO_DRAW, .value = value });
}
