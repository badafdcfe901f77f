/** The error documents (RFC 9457) that every refusal and fault is answered with. */
@NullMarked
package dev.doorbuster.common.problem;

import org.jspecify.annotations.NullMarked;
