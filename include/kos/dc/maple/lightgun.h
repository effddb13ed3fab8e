/* A light gun has the state of a controller, and <dc/maple.h> tells where it points. */
#ifndef __DC_MAPLE_LIGHTGUN_H
#define __DC_MAPLE_LIGHTGUN_H

#include <dc/maple.h>
#include <dc/maple/controller.h>

#endif
