/** Keeps each gate a copy of the ledger at one version, plus the claims still pending. */
@NullMarked
package dev.doorbuster.common.sync;

import org.jspecify.annotations.NullMarked;
