//! Puts instructions in place of the renderer's calls to `engine/src/gfx/simd/placeholders.rs`.

use std::collections::HashMap;

use anyhow::Context;
use walrus::ir::{BinaryOp, Instr, InstrSeq, TernaryOp, UnaryOp, Value, VisitorMut};
use walrus::{LocalId, Module, ValType, ir};

fn binary(op: BinaryOp) -> Instr {
    ir::Binop { op }.into()
}

fn shift(op: BinaryOp, bits: i32) -> [Instr; 2] {
    [ir::Const { value: Value::I32(bits) }.into(), binary(op)]
}

/// Replaces each placeholder with one instruction, which is a relaxed one where that is quicker.
pub(crate) fn fill_placeholders(module: &mut Module) -> anyhow::Result<()> {
    let mut instructions = HashMap::new();
    for (name, instruction) in [
        ("select", ir::TernOp { op: TernaryOp::I32x4RelaxedLaneselect }.into()),
        ("truncate", ir::Unop { op: UnaryOp::I32x4RelaxedTruncF32x4S }.into()),
        ("multiply", binary(BinaryOp::I16x8RelaxedQ15mulrS)),
        ("dot", binary(BinaryOp::I16x8RelaxedDotI8x16I7x16S)),
        ("swizzle", binary(BinaryOp::I8x16RelaxedSwizzle)),
        ("narrow_to_halves", binary(BinaryOp::I16x8NarrowI32x4S)),
        ("narrow_to_bytes", binary(BinaryOp::I8x16NarrowI16x8S)),
        ("narrow_to_unsigned", binary(BinaryOp::I8x16NarrowI16x8U)),
    ] {
        let name = format!("chicane_simd_{name}");
        instructions.insert(module.exports.get_func(&name).context(name.clone())?, instruction);
        module.exports.remove(&name)?;
    }
    rewrite(module, |instruction, _| match instruction {
        Instr::Call(call) => Some(vec![instructions.get(&call.func)?.clone()]),
        _ => None,
    });
    Ok(())
}

/// Replaces the relaxed ones in turn, with strict ones that draw the same picture.
pub(crate) fn make_strict(module: &mut Module) {
    rewrite(module, |instruction, spares| {
        Some(match instruction {
            Instr::TernOp(ir::TernOp { op: TernaryOp::I32x4RelaxedLaneselect }) => {
                [&shift(BinaryOp::I32x4ShrS, 31)[..], &[ir::V128Bitselect {}.into()]].concat()
            }
            Instr::Unop(ir::Unop { op: UnaryOp::I32x4RelaxedTruncF32x4S }) => {
                vec![ir::Unop { op: UnaryOp::I32x4TruncSatF32x4S }.into()]
            }
            Instr::Binop(ir::Binop { op }) => match op {
                BinaryOp::I16x8RelaxedQ15mulrS => vec![binary(BinaryOp::I16x8Q15MulrSatS)],
                BinaryOp::I16x8RelaxedDotI8x16I7x16S => dot_product(spares),
                BinaryOp::I8x16RelaxedSwizzle => vec![ir::I8x16Swizzle {}.into()],
                _ => return None,
            },
            _ => return None,
        })
    });
}

/// The product of the low bytes of each half, plus that of the high.
fn dot_product(spares: [LocalId; 2]) -> Vec<Instr> {
    let mut code: Vec<Instr> = spares.map(|local| ir::LocalSet { local }.into()).into();
    for is_low in [true, false] {
        for local in spares {
            code.push(ir::LocalGet { local }.into());
            if is_low {
                code.extend(shift(BinaryOp::I16x8Shl, 8));
            }
            code.extend(shift(BinaryOp::I16x8ShrS, 8));
        }
        code.push(binary(BinaryOp::I16x8Mul));
    }
    code.push(binary(BinaryOp::I16x8Add));
    code
}

/// `replace` is given each instruction, and two locals that its function has to spare.
fn rewrite(module: &mut Module, replace: impl Fn(&Instr, [LocalId; 2]) -> Option<Vec<Instr>>) {
    for (_, function) in module.funcs.iter_local_mut() {
        let spares = [(); 2].map(|()| module.locals.add(ValType::V128));
        let entry = function.entry_block();
        ir::dfs_pre_order_mut(&mut Rewriter(|old: &Instr| replace(old, spares)), function, entry);
    }
}

struct Rewriter<F>(F);

impl<F: Fn(&Instr) -> Option<Vec<Instr>>> VisitorMut for Rewriter<F> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, place) in std::mem::take(&mut sequence.instrs) {
            match self.0(&instruction) {
                Some(code) => sequence.instrs.extend(code.into_iter().map(|new| (new, place))),
                None => sequence.instrs.push((instruction, place)),
            }
        }
    }
}
