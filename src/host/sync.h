/* Has the device look for raw writes, wherever there can be any. */
#ifndef HOST_SYNC_H
#define HOST_SYNC_H

#include <stddef.h>
#include <stdint.h>

/* `address` is as pvrsim_device_write_vram() takes it. The other view of the range is synced too.
 */
void sync_range(uint32_t address, size_t size);

#endif
