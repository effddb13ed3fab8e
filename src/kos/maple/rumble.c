#include "bus.h"
#include "kos/report.h"

#include <dc/maple/purupuru.h>
#include <kos/dbglog.h>

int purupuru_rumble_raw(maple_device_t *device, uint32_t effect)
{
    NATIVE_CALL();
    const purupuru_effect_t fields = { .raw = effect };
    if (!device)
        report_bad_call("the rumble pack is NULL");
    if (maple_is(device, MAPLE_FUNC_PURUPURU) && fields.motor && (fields.fpow || fields.bpow))
        native_feedback()->rumble_frame = machine_world(native_machine())->frames + 1;
    return device ? MAPLE_EOK : MAPLE_EINVALID;
}

int purupuru_rumble(maple_device_t *device, const purupuru_effect_t *effect)
{
    NATIVE_CALL();
    if (effect->motor && !(effect->conv && effect->div))
        return purupuru_rumble_raw(device, effect->raw);
    dbglog(DBG_WARNING, "purupuru_rumble: %s\n",
           effect->motor ? "an effect cannot both converge and diverge" : "no motor is named");
    return MAPLE_EINVALID;
}
