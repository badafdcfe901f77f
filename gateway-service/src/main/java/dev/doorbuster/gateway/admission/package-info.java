/** Decides how many of an open sale's buyers go on to the gate: random shedding and the admission budget. */
@NullMarked
package dev.doorbuster.gateway.admission;

import org.jspecify.annotations.NullMarked;
