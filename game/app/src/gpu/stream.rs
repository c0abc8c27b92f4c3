//! Buffers for what is sent afresh on each frame. Each grows to the most that it has had to hold.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

#[derive(Default)]
pub struct Streams {
    /// For vertices and instances, and for indices.
    pools: [Pool; 2],
}

#[derive(Default)]
struct Pool {
    buffers: Vec<BufferId>,
    /// How many this frame has filled.
    used: usize,
}

impl Streams {
    /// Returns a buffer that holds `items` until the frame ends.
    pub fn send<T>(
        &mut self,
        gl: &mut dyn RenderingBackend,
        kind: BufferType,
        items: &[T],
    ) -> BufferId {
        let pool = &mut self.pools[usize::from(kind == BufferType::IndexBuffer)];
        let fresh = |gl: &mut dyn RenderingBackend| {
            let room = BufferSource::empty::<T>(items.len().next_power_of_two());
            gl.new_buffer(kind, BufferUsage::Stream, room)
        };
        match pool.buffers.get_mut(pool.used) {
            Some(small) if gl.buffer_size(*small) < size_of_val(items) => {
                gl.delete_buffer(*small);
                *small = fresh(gl);
            }
            Some(_) => {}
            None => pool.buffers.push(fresh(gl)),
        }
        let buffer = pool.buffers[pool.used];
        pool.used += 1;
        gl.buffer_update(buffer, BufferSource::slice(items));
        buffer
    }

    pub fn begin_again(&mut self) {
        self.pools.iter_mut().for_each(|pool| pool.used = 0);
    }
}
