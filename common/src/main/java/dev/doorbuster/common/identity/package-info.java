/** Who is calling, and what they may do. */
@NullMarked
package dev.doorbuster.common.identity;

import org.jspecify.annotations.NullMarked;
